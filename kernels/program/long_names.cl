// The host lengthens each name that has LONG in it, and defines the macro OPTION_LONG as 7.
#define MACRO_LONG(parameter_LONG) (parameter_LONG + 1)

typedef struct tag_LONG {
  int member_LONG;
} type_LONG;

constant int table_LONG[] = {10, 20};

__attribute__((noinline)) int function_LONG(int x) { return 2 * x; }

kernel void use_names(global int* out, int argument_LONG, global type_LONG* records) {
  local int local_LONG;
  int private_LONG = argument_LONG;
  local_LONG = 3;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = MACRO_LONG(argument_LONG);
  out[1] = OPTION_LONG;
  out[2] = records->member_LONG;
  out[3] = table_LONG[argument_LONG];
  out[4] = function_LONG(argument_LONG + 10);
  out[5] = local_LONG;
  if (argument_LONG == 1) goto label_LONG;
  private_LONG = 0;
label_LONG:
  out[6] = private_LONG;
}
