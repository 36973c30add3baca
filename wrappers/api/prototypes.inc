// The rows of callbacks and structs, as the elements of an array of strings. A parameter of the type
// callback:KIND has the row KIND_callback, and one of the type struct:NAME the row cl_NAME.

"context_error_callback(string errinfo, bytes private_info[cb], size cb, user_data user_data) -> void",
"context_callback(context context, user_data user_data) -> void",
"event_callback(event event, enum:execution_status event_command_status, user_data user_data) -> void",
"mem_callback(mem memobj, user_data user_data) -> void",
"native_kernel_callback(pointer args) -> void",
"program_callback(program program, user_data user_data) -> void",
"svm_free_callback(queue queue, uint count, svm svm_pointers[count], user_data user_data) -> void",

"struct cl_image_format(enum:channel_order image_channel_order, enum:channel_type image_channel_data_type)",
"struct cl_image_desc(enum:mem_object_type image_type, size image_width, size image_height, size image_depth, "
    "size image_array_size, size image_row_pitch, size image_slice_pitch, uint num_mip_levels, "
    "uint num_samples, mem mem_object)",
"struct cl_buffer_region(size origin, size size)",

"struct cl_mutable_dispatch_arg_khr(uint arg_index, size arg_size, kernel_argument arg_value[arg_size])"
    " {sets_argument index=arg_index value=arg_value}",
// C has one type for this and the one above.
"struct cl_mutable_dispatch_svm_arg_khr(uint arg_index, size arg_size, svm arg_value)"
    " {sets_argument index=arg_index value=arg_value}",
"struct cl_mutable_dispatch_exec_info_khr(enum:kernel_exec_info param_name, size param_value_size, "
    "bytes param_value[param_value_size]) {sets_kernel_info question=param_name value=param_value}",

#define OCLTST_CONFIG_MEMBERS                                                                              \
  "handle:mutable_command command, uint num_args, uint num_svm_args, uint num_exec_infos, uint work_dim, " \
  "struct:mutable_dispatch_arg_khr arg_list[num_args], "                                                   \
  "struct:mutable_dispatch_svm_arg_khr arg_svm_list[num_svm_args], "                                       \
  "struct:mutable_dispatch_exec_info_khr exec_info_list[num_exec_infos], "                                 \
  "size global_work_offset[work_dim], size global_work_size[work_dim], size local_work_size[work_dim]) "   \
  "{updates global_offset=global_work_offset global_size=global_work_size local_size=local_work_size}"
"struct cl_mutable_dispatch_config_khr(" OCLTST_CONFIG_MEMBERS,
// Before version 0.9.2 of cl_khr_command_buffer_mutable_dispatch.
"struct cl_linked_mutable_dispatch_config_khr(uint type, pointer next, " OCLTST_CONFIG_MEMBERS,
"struct cl_mutable_base_config_khr(uint type, pointer next, uint num_mutable_dispatch, "
    "struct:linked_mutable_dispatch_config_khr mutable_dispatch_list[num_mutable_dispatch]) {}",
#undef OCLTST_CONFIG_MEMBERS
