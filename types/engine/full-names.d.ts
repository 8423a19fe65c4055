/**
 * Most of the module's functions have short names, to save bytes. The single file calls them by
 * those, and so leaves this file out.
 * @param {WebAssembly.Exports} exports
 */
export declare function nameInFull(exports: WebAssembly.Exports): import('./engine.js').Exports;
