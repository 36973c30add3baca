#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void gather(global half* out, half one, half2 two, half3 three, half4 four, half8 eight, half16 sixteen) {
  out[0] = one;
  vstore2(two, 0, out + 1);
  vstore3(three, 0, out + 3);
  vstore4(four, 0, out + 6);
  vstore8(eight, 0, out + 10);
  vstore16(sixteen, 0, out + 18);
}
