// The host defines SAMPLER and COLOUR for the format's type, and DEPTH as 0 or 1.
uniform SAMPLER source;
uniform int layer;
out COLOUR colour;

void main() {
  colour = texelFetch(source, ivec3(gl_FragCoord.xy, layer), 0);
#if DEPTH
  gl_FragDepth = colour.r;
#endif
}
