/** Gives a function that makes each table once, so that the compiler can tell tables by identity. */
export function newMemo(): <Value>(key: string, make: () => Value) => Value {
  const made = new Map<string, unknown>();
  return <Value>(key: string, make: () => Value) => {
    if (!made.has(key)) made.set(key, make());
    return made.get(key) as Value;
  };
}
