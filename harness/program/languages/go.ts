import { join } from "node:path";
import type { Language } from "./language.ts";

/** It must not fetch a module or another version of itself. */
const offline = ["GO111MODULE=off", "GOPROXY=off", "GOTOOLCHAIN=local", "GOFLAGS=", "CGO_ENABLED=0"];

export const go: Language = {
  name: "go",
  family: "go",
  extensions: [".go"],
  stagedAs: ".go",
  isNative: true,
  isOptional: true,
  // With a cold cache it builds its standard library first.
  buildTimeMs: 120_000,
  toolchain: {
    names: ["go"],
    install: "apt install golang-go, or https://go.dev/dl",
    versionArgs: ["version"],
    locate: { args: ["env", "GOROOT"], parse: ([root]) => [join(root, "bin", "go"), root] },
    holds: ["src", "pkg", "go.env", "VERSION"],
  },
  recipe: ["go 1", ...offline],
  async build({ main, tool, settings, isConfined, compile, remove }) {
    const cache = isConfined ? 'GOCACHE="$PWD/go-cache" ' : "";
    const words = [tool, "build", "-trimpath", ...settings.flags, "-o", "main", main];
    await compile(["/bin/sh", "-c", `${cache}${offline.join(" ")} exec "$@"`, "sh", ...words]);
    remove("go-cache");
    return { entry: "main", aliases: ["./submission.go", "command-line-arguments/submission.go"] };
  },
  command: ({ folder, entry }) => ({ argv: [join(folder, entry)] }),
};
