import { fileURLToPath } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
