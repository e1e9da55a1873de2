/** A WebAssembly module, which `tools/build.js` deflates and writes in base64. */
declare module "packed:*" {
  const packed: string;
  export default packed;
}
