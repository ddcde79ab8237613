attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying vec2 uv;
varying vec4 color;
varying vec4 extra;
#ifdef REPEATS
varying vec4 frame;
#endif

void main() {
    gl_Position = Projection * Model * vec4(position, 1.0);
    uv = texcoord;
    color = color0 / 255.0;
    extra = normal;
#ifdef REPEATS
    vec2 high = floor(normal.zw / 4096.0);
    vec2 low = normal.zw - 4096.0 * high;
    frame = vec4(high.x, low.x, high.y + 1.0, low.y + 1.0);
#endif
}
