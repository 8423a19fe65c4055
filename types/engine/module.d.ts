/** The compiled module, which all worlds share. A failure is not remembered. */
export declare function loadModule(): Promise<WebAssembly.Module>;
