// The entry for development servers. Vite 5 to 7 bundle a package whose entry ends in .js into a folder of their own,
// away from its worker and its WebAssembly. They serve one with this ending from where it is.

export * from "./index.js";
