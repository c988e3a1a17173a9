/** The processor time that this process has used, which a busy neighbour does not add to. */
export function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
