kernel void count(global uint* launches) { ++*launches; }
