void main() {
    gl_FragColor = texture2D(Texture, uv) * vec4(color.rgb * color.a, color.a);
}
