// One triangle that covers every sample.
void main() { gl_Position = vec4(gl_VertexID == 1 ? 7 : -3, gl_VertexID == 2 ? 7 : -3, 0, 1); }
