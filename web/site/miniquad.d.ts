// The globals of miniquad's gl.js, which web/build copies in, and the module's exports.

interface GameExports {
  memory: WebAssembly.Memory;
  main(): number;
  frame(): void;
  resize(width: number, height: number): void;
  focus(hasFocus: boolean): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(character: number): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_wheel(x: number, y: number): void;
  allocate_vec_u8(length: number): number;
  on_clipboard_paste(start: number, length: number): void;
  glassmind_open_sound(framesPerSecond: number): void;
  glassmind_next_sound(): number;
}

declare var wasm_exports: GameExports;
declare var wasm_memory: WebAssembly.Memory;
declare const importObject: { env: WebAssembly.ModuleImports };
declare const gl: WebGLRenderingContext;
declare const GL: { shaders: (WebGLShader | null)[] };
declare const plugins: unknown[];
declare function init_webgl(version: number): void;
declare function register_plugins(plugins: unknown[]): void;
declare function into_sapp_keycode(code: string): number | undefined;
declare function into_sapp_mousebutton(button: number): number;
