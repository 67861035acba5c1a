/** What Node gives to the function in which it wraps a CommonJS module. */
export const commonJsParameters: string[] = ["exports", "require", "module", "__filename", "__dirname"];
