kernel void greet(int number) { printf("kernel %d\n", number); }
