/** What each thread of the pool runs. */
import { type Task, taskWorker } from "../../playtest/tasks.js";
import { type Answer, nodePlatform, toAnswer } from "./platform.js";

const play = taskWorker(nodePlatform);

// What a user's bot prints must not end up in the JSON on standard output.
console.log = console.info = console.debug = console.error;

export default function answer(task: Task): Promise<Answer> {
  return toAnswer(play(task));
}
