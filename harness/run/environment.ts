/**
 * The only variables that a program inherits: those that find a toolchain. Others change results
 * (FORCE_COLOR colours `console.log(6)`) or speed (NODE_EXTRA_CA_CERTS slows every start of Node).
 */
const inherited = [
  "PATH",
  "HOME",
  "LD_LIBRARY_PATH",
  "LIBRARY_PATH",
  "CPATH",
  "C_INCLUDE_PATH",
  "CPLUS_INCLUDE_PATH",
  "JAVA_HOME",
  "CONDA_PREFIX",
  "SDKROOT",
  "DEVELOPER_DIR",
];

export function cleanEnvironment(): Record<string, string> {
  const present = inherited.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { ...Object.fromEntries(present), LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8" };
}
