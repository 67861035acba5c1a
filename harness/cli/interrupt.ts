import { lazy } from "../model/lazy.ts";

/** Fires on Ctrl-C or a request to stop. A second one exits at once; the launchers then clean up. */
export const interruption: () => AbortSignal = lazy(() => {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      // A wrapper such as npm passes on the same Ctrl-C that the terminal has already sent.
      if (controller.signal.aborted && performance.now() - controller.signal.reason > 300) process.exit(130);
      controller.abort(performance.now());
    });
  }
  return controller.signal;
});
