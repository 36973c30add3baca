// The functions that loaders export, each with a slot in cl_icd_dispatch. docs/api-table.md explains the
// language of a row. The includer defines OCLTST_EXPORTED(name, symbol version, number of parameters, row).
// Files store a function by name, so the order of rows is free.

OCLTST_EXPORTED(clGetPlatformIDs, "1.0", 3,
    "(uint num_entries, out platform platforms[num_entries/num_platforms], out uint num_platforms) -> status"
    " {queries varies discovers};"
    "PLATFORM_NOT_FOUND_KHR INVALID_VALUE OUT_OF_HOST_MEMORY")
OCLTST_EXPORTED(clGetPlatformInfo, "1.0", 5,
    "(platform platform, QUERY:platform_info) -> status {queries varies};"
    "INVALID_PLATFORM INVALID_VALUE OUT_OF_HOST_MEMORY")
OCLTST_EXPORTED(clGetDeviceIDs, "1.0", 5,
    "(platform platform, flags:device_type device_type, uint num_entries, out device "
    "devices[num_entries/num_devices], out uint num_devices) -> status {queries varies discovers};"
    "INVALID_PLATFORM INVALID_DEVICE_TYPE INVALID_VALUE DEVICE_NOT_FOUND OUT_OF_*")
OCLTST_EXPORTED(clGetDeviceInfo, "1.0", 5,
    "(device device, QUERY:device_info) -> status {queries varies};"
    "INVALID_DEVICE INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateContext, "1.0", 6,
    "(properties:context_properties properties, uint num_devices, device devices[num_devices], "
    "callback:context_error pfn_notify, user_data user_data, errcode) -> new context {};"
    "INVALID_PLATFORM INVALID_PROPERTY INVALID_VALUE INVALID_DEVICE DEVICE_NOT_AVAILABLE INVALID_OPERATION "
    "INVALID_GL_SHAREGROUP_REFERENCE_KHR OUT_OF_*")
OCLTST_EXPORTED(clCreateContextFromType, "1.0", 5,
    "(properties:context_properties properties, flags:device_type device_type, callback:context_error "
    "pfn_notify, user_data user_data, errcode) -> new context {};"
    "INVALID_PLATFORM INVALID_PROPERTY INVALID_VALUE INVALID_DEVICE_TYPE DEVICE_NOT_AVAILABLE "
    "DEVICE_NOT_FOUND INVALID_OPERATION INVALID_GL_SHAREGROUP_REFERENCE_KHR OUT_OF_*")
OCLTST_EXPORTED(clRetainContext, "1.0", 1,
    "(retained context context) -> status {};"
    "INVALID_CONTEXT OUT_OF_*")
OCLTST_EXPORTED(clReleaseContext, "1.0", 1,
    "(released context context) -> status {};"
    "INVALID_CONTEXT OUT_OF_*")
OCLTST_EXPORTED(clGetContextInfo, "1.0", 5,
    "(context context, QUERY:context_info) -> status {queries};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateCommandQueue, "1.0", 4,
    "(context context, device device, flags:queue_flags properties, errcode) -> new queue {};"
    "INVALID_CONTEXT INVALID_DEVICE INVALID_VALUE INVALID_QUEUE_PROPERTIES OUT_OF_*")
OCLTST_EXPORTED(clRetainCommandQueue, "1.0", 1,
    "(retained queue command_queue) -> status {};"
    "INVALID_COMMAND_QUEUE OUT_OF_*")
OCLTST_EXPORTED(clReleaseCommandQueue, "1.0", 1,
    "(released queue command_queue) -> status {flushes};"
    "INVALID_COMMAND_QUEUE OUT_OF_*")
OCLTST_EXPORTED(clGetCommandQueueInfo, "1.0", 5,
    "(queue command_queue, QUERY:command_queue_info) -> status {queries};"
    "INVALID_COMMAND_QUEUE INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clSetCommandQueueProperty, "1.0", 4,
    "(queue command_queue, flags:queue_flags properties, bool enable, out flags:queue_flags old_properties) "
    "-> status {configures};"
    "INVALID_COMMAND_QUEUE INVALID_OPERATION INVALID_VALUE INVALID_QUEUE_PROPERTIES OUT_OF_*")
OCLTST_EXPORTED(clCreateBuffer, "1.0", 5,
    "(context context, flags:mem_flags flags, size size, host host_ptr[size], errcode) -> new mem:buffer"
    " {size=size};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_BUFFER_SIZE INVALID_HOST_PTR INVALID_OPERATION "
    "MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clCreateImage2D, "1.0", 8,
    "(context context, flags:mem_flags flags, image_format image_format, size image_width, size "
    "image_height, size image_row_pitch, host host_ptr, errcode) -> new mem:image"
    " {width=image_width height=image_height row_pitch=image_row_pitch};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_IMAGE_FORMAT_DESCRIPTOR INVALID_IMAGE_SIZE INVALID_HOST_PTR "
    "IMAGE_FORMAT_NOT_SUPPORTED MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clCreateImage3D, "1.0", 10,
    "(context context, flags:mem_flags flags, image_format image_format, size image_width, size "
    "image_height, size image_depth, size image_row_pitch, size image_slice_pitch, host host_ptr, errcode) "
    "-> new mem:image"
    " {width=image_width height=image_height depth=image_depth row_pitch=image_row_pitch "
    "slice_pitch=image_slice_pitch};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_IMAGE_FORMAT_DESCRIPTOR INVALID_IMAGE_SIZE INVALID_HOST_PTR "
    "IMAGE_FORMAT_NOT_SUPPORTED MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clRetainMemObject, "1.0", 1,
    "(retained mem memobj) -> status {};"
    "INVALID_MEM_OBJECT OUT_OF_*")
OCLTST_EXPORTED(clReleaseMemObject, "1.0", 1,
    "(released mem memobj) -> status {};"
    "INVALID_MEM_OBJECT OUT_OF_*")
OCLTST_EXPORTED(clGetSupportedImageFormats, "1.0", 6,
    "(context context, flags:mem_flags flags, enum:mem_object_type image_type, uint num_entries, out "
    "image_format image_formats[num_entries/num_image_formats], out uint num_image_formats) -> status"
    " {queries};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clGetMemObjectInfo, "1.0", 5,
    "(mem memobj, QUERY:mem_info) -> status {queries};"
    "INVALID_MEM_OBJECT INVALID_OPERATION INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clGetImageInfo, "1.0", 5,
    "(mem image, QUERY:image_info) -> status {queries};"
    "INVALID_MEM_OBJECT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateSampler, "1.0", 5,
    "(context context, bool normalized_coords, enum:addressing_mode addressing_mode, enum:filter_mode "
    "filter_mode, errcode) -> new sampler {};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clRetainSampler, "1.0", 1,
    "(retained sampler sampler) -> status {};"
    "INVALID_SAMPLER OUT_OF_*")
OCLTST_EXPORTED(clReleaseSampler, "1.0", 1,
    "(released sampler sampler) -> status {};"
    "INVALID_SAMPLER OUT_OF_*")
OCLTST_EXPORTED(clGetSamplerInfo, "1.0", 5,
    "(sampler sampler, QUERY:sampler_info) -> status {queries};"
    "INVALID_SAMPLER INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateProgramWithSource, "1.0", 5,
    "(context context, uint count, string strings[count][lengths], size lengths[count], errcode) -> new "
    "program {source=strings};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateProgramWithBinary, "1.0", 7,
    "(context context, uint num_devices, device device_list[num_devices], size lengths[num_devices], bytes "
    "binaries[num_devices][lengths], out status binary_status[num_devices], errcode) -> new program {};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_DEVICE INVALID_BINARY OUT_OF_*")
OCLTST_EXPORTED(clRetainProgram, "1.0", 1,
    "(retained program program) -> status {};"
    "INVALID_PROGRAM OUT_OF_*")
OCLTST_EXPORTED(clReleaseProgram, "1.0", 1,
    "(released program program) -> status {};"
    "INVALID_PROGRAM OUT_OF_*")
OCLTST_EXPORTED(clBuildProgram, "1.0", 6,
    "(program program, uint num_devices, device device_list[num_devices], string options, callback:program "
    "pfn_notify, user_data user_data) -> status {builds options=options};"
    "INVALID_PROGRAM INVALID_VALUE INVALID_DEVICE INVALID_BINARY INVALID_BUILD_OPTIONS "
    "COMPILER_NOT_AVAILABLE BUILD_PROGRAM_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clUnloadCompiler, "1.0", 0,
    "() -> status {infallible}")
OCLTST_EXPORTED(clGetProgramInfo, "1.0", 5,
    "(program program, QUERY:program_info) -> status {queries};"
    "INVALID_PROGRAM INVALID_VALUE INVALID_PROGRAM_EXECUTABLE OUT_OF_*")
OCLTST_EXPORTED(clGetProgramBuildInfo, "1.0", 6,
    "(program program, device device, QUERY:program_build_info) -> status {queries};"
    "INVALID_PROGRAM INVALID_DEVICE INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateKernel, "1.0", 3,
    "(program program, string kernel_name, errcode) -> new kernel {name=kernel_name};"
    "INVALID_PROGRAM INVALID_PROGRAM_EXECUTABLE INVALID_KERNEL_NAME INVALID_KERNEL_DEFINITION INVALID_VALUE "
    "OUT_OF_*")
OCLTST_EXPORTED(clCreateKernelsInProgram, "1.0", 4,
    "(program program, uint num_kernels, new kernel kernels[num_kernels/num_kernels_ret], out uint "
    "num_kernels_ret) -> status {};"
    "INVALID_PROGRAM INVALID_PROGRAM_EXECUTABLE INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clRetainKernel, "1.0", 1,
    "(retained kernel kernel) -> status {};"
    "INVALID_KERNEL OUT_OF_*")
OCLTST_EXPORTED(clReleaseKernel, "1.0", 1,
    "(released kernel kernel) -> status {};"
    "INVALID_KERNEL OUT_OF_*")
OCLTST_EXPORTED(clSetKernelArg, "1.0", 4,
    "(kernel kernel, uint arg_index, size arg_size, kernel_argument arg_value[arg_size]) -> status"
    " {sets_argument index=arg_index value=arg_value};"
    "INVALID_KERNEL INVALID_ARG_INDEX INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_SAMPLER "
    "INVALID_DEVICE_QUEUE INVALID_ARG_SIZE INVALID_ARG_VALUE MAX_SIZE_RESTRICTION_EXCEEDED OUT_OF_*")
OCLTST_EXPORTED(clGetKernelInfo, "1.0", 5,
    "(kernel kernel, QUERY:kernel_info) -> status {queries};"
    "INVALID_KERNEL INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clGetKernelWorkGroupInfo, "1.0", 6,
    "(kernel kernel, device device, QUERY:kernel_work_group_info) -> status {queries varies};"
    "INVALID_KERNEL INVALID_DEVICE INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clWaitForEvents, "1.0", 2,
    "(uint num_events, event event_list[num_events]) -> status {waits};"
    "INVALID_VALUE INVALID_CONTEXT INVALID_EVENT EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clGetEventInfo, "1.0", 5,
    "(event event, QUERY:event_info) -> status {queries};"
    "INVALID_EVENT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clRetainEvent, "1.0", 1,
    "(retained event event) -> status {};"
    "INVALID_EVENT OUT_OF_*")
OCLTST_EXPORTED(clReleaseEvent, "1.0", 1,
    "(released event event) -> status {};"
    "INVALID_EVENT OUT_OF_*")
OCLTST_EXPORTED(clGetEventProfilingInfo, "1.0", 5,
    "(event event, QUERY:profiling_info) -> status {queries};"
    "INVALID_EVENT PROFILING_INFO_NOT_AVAILABLE INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clFlush, "1.0", 1,
    "(queue command_queue) -> status {flushes};"
    "INVALID_COMMAND_QUEUE OUT_OF_*")
OCLTST_EXPORTED(clFinish, "1.0", 1,
    "(queue command_queue) -> status {finishes};"
    "INVALID_COMMAND_QUEUE OUT_OF_*")
OCLTST_EXPORTED(clEnqueueReadBuffer, "1.0", 9,
    "(queue command_queue, mem buffer, blocking blocking_read, size offset, size size, out host ptr[size], "
    "EVENTS) -> status {enqueues reads(buffer at=offset size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "MISALIGNED_SUB_BUFFER_OFFSET EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_OBJECT_ALLOCATION_FAILURE "
    "INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueWriteBuffer, "1.0", 9,
    "(queue command_queue, mem buffer, blocking blocking_write, size offset, size size, host ptr[size], "
    "EVENTS) -> status {enqueues writes(buffer at=offset size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "MISALIGNED_SUB_BUFFER_OFFSET EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_OBJECT_ALLOCATION_FAILURE "
    "INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueCopyBuffer, "1.0", 9,
    "(queue command_queue, mem src_buffer, mem dst_buffer, size src_offset, size dst_offset, size size, "
    "EVENTS) -> status"
    " {enqueues reads(src_buffer at=src_offset size=size) writes(dst_buffer at=dst_offset size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT MISALIGNED_SUB_BUFFER_OFFSET INVALID_VALUE "
    "INVALID_EVENT_WAIT_LIST MEM_COPY_OVERLAP MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueReadImage, "1.0", 11,
    "(queue command_queue, mem image, blocking blocking_read, size origin[3], size region[3], size "
    "row_pitch, size slice_pitch, out host ptr, EVENTS) -> status"
    " {enqueues reads(image at=origin size=region image=image) writes(ptr size=region image=image "
    "row_pitch=row_pitch slice_pitch=slice_pitch)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_MIP_LEVEL "
    "INVALID_EVENT_WAIT_LIST INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueWriteImage, "1.0", 11,
    "(queue command_queue, mem image, blocking blocking_write, size origin[3], size region[3], size "
    "input_row_pitch, size input_slice_pitch, host ptr, EVENTS) -> status"
    " {enqueues writes(image at=origin size=region image=image) reads(ptr size=region image=image "
    "row_pitch=input_row_pitch slice_pitch=input_slice_pitch)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_MIP_LEVEL "
    "INVALID_EVENT_WAIT_LIST INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueCopyImage, "1.0", 9,
    "(queue command_queue, mem src_image, mem dst_image, size src_origin[3], size dst_origin[3], size "
    "region[3], EVENTS) -> status"
    " {enqueues reads(src_image at=src_origin size=region image=src_image) writes(dst_image at=dst_origin "
    "size=region image=dst_image)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT IMAGE_FORMAT_MISMATCH INVALID_VALUE "
    "INVALID_MIP_LEVEL INVALID_EVENT_WAIT_LIST INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "MEM_COPY_OVERLAP MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueCopyImageToBuffer, "1.0", 9,
    "(queue command_queue, mem src_image, mem dst_buffer, size src_origin[3], size region[3], size "
    "dst_offset, EVENTS) -> status"
    " {enqueues reads(src_image at=src_origin size=region image=src_image) writes(dst_buffer at=dst_offset "
    "size=region image=src_image)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_MIP_LEVEL "
    "INVALID_EVENT_WAIT_LIST MISALIGNED_SUB_BUFFER_OFFSET INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueCopyBufferToImage, "1.0", 9,
    "(queue command_queue, mem src_buffer, mem dst_image, size src_offset, size dst_origin[3], size "
    "region[3], EVENTS) -> status"
    " {enqueues reads(src_buffer at=src_offset size=region image=dst_image) writes(dst_image at=dst_origin "
    "size=region image=dst_image)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_MIP_LEVEL "
    "INVALID_EVENT_WAIT_LIST MISALIGNED_SUB_BUFFER_OFFSET INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueMapBuffer, "1.0", 10,
    "(queue command_queue, mem buffer, blocking blocking_map, flags:map_flags map_flags, size offset, size "
    "size, EVENTS, errcode) -> new mapped {enqueues maps(buffer at=offset size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "MISALIGNED_SUB_BUFFER_OFFSET MAP_FAILURE EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST "
    "MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueMapImage, "1.0", 12,
    "(queue command_queue, mem image, blocking blocking_map, flags:map_flags map_flags, size origin[3], "
    "size region[3], out size image_row_pitch, out size image_slice_pitch, EVENTS, errcode) -> new mapped"
    " {enqueues maps(image at=origin size=region image=image row_pitch=image_row_pitch "
    "slice_pitch=image_slice_pitch)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_MIP_LEVEL "
    "INVALID_EVENT_WAIT_LIST INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED MAP_FAILURE "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueUnmapMemObject, "1.0", 6,
    "(queue command_queue, mem memobj, mapped mapped_ptr, EVENTS) -> status {enqueues unmaps};"
    "INVALID_COMMAND_QUEUE INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST INVALID_CONTEXT OUT_OF_*")
OCLTST_EXPORTED(clEnqueueNDRangeKernel, "1.0", 9,
    "(queue command_queue, kernel kernel, uint work_dim, size global_work_offset[work_dim], size "
    "global_work_size[work_dim], size local_work_size[work_dim], EVENTS) -> status"
    " {enqueues launches global_offset=global_work_offset global_size=global_work_size "
    "local_size=local_work_size};"
    "INVALID_COMMAND_QUEUE INVALID_KERNEL INVALID_PROGRAM_EXECUTABLE INVALID_CONTEXT INVALID_KERNEL_ARGS "
    "INVALID_WORK_DIMENSION INVALID_GLOBAL_OFFSET INVALID_GLOBAL_WORK_SIZE INVALID_WORK_GROUP_SIZE "
    "INVALID_WORK_ITEM_SIZE MISALIGNED_SUB_BUFFER_OFFSET INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "MEM_OBJECT_ALLOCATION_FAILURE INVALID_EVENT_WAIT_LIST INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueTask, "1.0", 5,
    "(queue command_queue, kernel kernel, EVENTS) -> status {enqueues launches};"
    "INVALID_PROGRAM_EXECUTABLE INVALID_COMMAND_QUEUE INVALID_KERNEL INVALID_CONTEXT INVALID_KERNEL_ARGS "
    "INVALID_WORK_GROUP_SIZE MISALIGNED_SUB_BUFFER_OFFSET INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "MEM_OBJECT_ALLOCATION_FAILURE INVALID_EVENT_WAIT_LIST INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueNativeKernel, "1.0", 10,
    "(queue command_queue, callback:native_kernel user_func, bytes args[cb_args], size cb_args, uint "
    "num_mem_objects, mem mem_list[num_mem_objects], pointer args_mem_loc[num_mem_objects], EVENTS) -> "
    "status {enqueues runs_host_code uses(mem_list)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_OPERATION INVALID_MEM_OBJECT "
    "MEM_OBJECT_ALLOCATION_FAILURE INVALID_EVENT_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clEnqueueMarker, "1.0", 2,
    "(queue command_queue, new event event) -> status {enqueues marker needs_event};"
    "INVALID_COMMAND_QUEUE INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clEnqueueWaitForEvents, "1.0", 3,
    "(queue command_queue, uint num_events, event event_list[num_events]) -> status {enqueues barrier};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT OUT_OF_*")
OCLTST_EXPORTED(clEnqueueBarrier, "1.0", 1,
    "(queue command_queue) -> status {enqueues barrier};"
    "INVALID_COMMAND_QUEUE OUT_OF_*")
OCLTST_EXPORTED(clGetExtensionFunctionAddress, "1.0", 1,
    "(string func_name) -> pointer {queries discovers gives_address name=func_name}")
OCLTST_EXPORTED(clCreateFromGLBuffer, "1.0", 4,
    "(context context, flags:mem_flags flags, uint bufobj, errcode) -> new mem:buffer {shares};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_GL_OBJECT OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clCreateFromGLTexture2D, "1.0", 6,
    "(context context, flags:mem_flags flags, enum:gl_target target, int miplevel, uint texture, errcode) "
    "-> new mem:image {shares};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_MIP_LEVEL INVALID_GL_OBJECT INVALID_IMAGE_FORMAT_DESCRIPTOR "
    "INVALID_OPERATION OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clCreateFromGLTexture3D, "1.0", 6,
    "(context context, flags:mem_flags flags, enum:gl_target target, int miplevel, uint texture, errcode) "
    "-> new mem:image {shares};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_MIP_LEVEL INVALID_GL_OBJECT INVALID_IMAGE_FORMAT_DESCRIPTOR "
    "INVALID_OPERATION OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clCreateFromGLRenderbuffer, "1.0", 4,
    "(context context, flags:mem_flags flags, uint renderbuffer, errcode) -> new mem:image {shares};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_GL_OBJECT INVALID_IMAGE_FORMAT_DESCRIPTOR INVALID_OPERATION "
    "OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clGetGLObjectInfo, "1.0", 3,
    "(mem memobj, out enum:gl_object_type gl_object_type, out uint gl_object_name) -> status"
    " {queries foreign};"
    "INVALID_MEM_OBJECT INVALID_GL_OBJECT OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clGetGLTextureInfo, "1.0", 5,
    "(mem memobj, QUERY:gl_texture_info) -> status {queries foreign};"
    "INVALID_MEM_OBJECT INVALID_GL_OBJECT INVALID_VALUE OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clEnqueueAcquireGLObjects, "1.0", 6,
    "(queue command_queue, uint num_objects, mem mem_objects[num_objects], EVENTS) -> status"
    " {enqueues acquires};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_GL_OBJECT "
    "INVALID_EVENT_WAIT_LIST OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clEnqueueReleaseGLObjects, "1.0", 6,
    "(queue command_queue, uint num_objects, mem mem_objects[num_objects], EVENTS) -> status"
    " {enqueues hands_back};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_GL_OBJECT "
    "INVALID_EVENT_WAIT_LIST OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clGetGLContextInfoKHR, "1.0", 5,
    "(properties:context_properties properties, QUERY:gl_context_info) -> status {queries foreign};"
    "INVALID_GL_SHAREGROUP_REFERENCE_KHR INVALID_OPERATION INVALID_VALUE OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clSetEventCallback, "1.1", 4,
    "(event event, enum:execution_status command_exec_callback_type, callback:event pfn_notify, user_data "
    "user_data) -> status {};"
    "INVALID_EVENT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateSubBuffer, "1.1", 5,
    "(mem buffer, flags:mem_flags flags, enum:buffer_create_type buffer_create_type, buffer_region "
    "buffer_create_info, errcode) -> new mem:buffer {};"
    "INVALID_MEM_OBJECT INVALID_VALUE INVALID_BUFFER_SIZE MISALIGNED_SUB_BUFFER_OFFSET "
    "MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clSetMemObjectDestructorCallback, "1.1", 3,
    "(mem memobj, callback:mem pfn_notify, user_data user_data) -> status {on_destruction};"
    "INVALID_MEM_OBJECT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateUserEvent, "1.1", 2,
    "(context context, errcode) -> new event {makes_gate};"
    "INVALID_CONTEXT OUT_OF_*")
OCLTST_EXPORTED(clSetUserEventStatus, "1.1", 2,
    "(event event, enum:execution_status execution_status) -> status {opens_gate};"
    "INVALID_EVENT INVALID_VALUE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueReadBufferRect, "1.1", 14,
    "(queue command_queue, mem buffer, blocking blocking_read, size buffer_origin[3], size host_origin[3], "
    "size region[3], size buffer_row_pitch, size buffer_slice_pitch, size host_row_pitch, size "
    "host_slice_pitch, out host ptr, EVENTS) -> status"
    " {enqueues reads(buffer at=buffer_origin size=region row_pitch=buffer_row_pitch "
    "slice_pitch=buffer_slice_pitch) writes(ptr at=host_origin size=region row_pitch=host_row_pitch "
    "slice_pitch=host_slice_pitch)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "MISALIGNED_SUB_BUFFER_OFFSET EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_OBJECT_ALLOCATION_FAILURE "
    "INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueWriteBufferRect, "1.1", 14,
    "(queue command_queue, mem buffer, blocking blocking_write, size buffer_origin[3], size host_origin[3], "
    "size region[3], size buffer_row_pitch, size buffer_slice_pitch, size host_row_pitch, size "
    "host_slice_pitch, host ptr, EVENTS) -> status"
    " {enqueues writes(buffer at=buffer_origin size=region row_pitch=buffer_row_pitch "
    "slice_pitch=buffer_slice_pitch) reads(ptr at=host_origin size=region row_pitch=host_row_pitch "
    "slice_pitch=host_slice_pitch)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "MISALIGNED_SUB_BUFFER_OFFSET EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_OBJECT_ALLOCATION_FAILURE "
    "INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueCopyBufferRect, "1.1", 13,
    "(queue command_queue, mem src_buffer, mem dst_buffer, size src_origin[3], size dst_origin[3], size "
    "region[3], size src_row_pitch, size src_slice_pitch, size dst_row_pitch, size dst_slice_pitch, EVENTS) "
    "-> status"
    " {enqueues reads(src_buffer at=src_origin size=region row_pitch=src_row_pitch "
    "slice_pitch=src_slice_pitch) writes(dst_buffer at=dst_origin size=region row_pitch=dst_row_pitch "
    "slice_pitch=dst_slice_pitch)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT MISALIGNED_SUB_BUFFER_OFFSET INVALID_VALUE "
    "INVALID_EVENT_WAIT_LIST MEM_COPY_OVERLAP MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clCreateSubDevicesEXT, "1.1", 5,
    "(device in_device, properties:device_partition_property_ext properties, uint num_entries, new device "
    "out_devices[num_entries/num_devices], out uint num_devices) -> status {};"
    "INVALID_DEVICE INVALID_VALUE DEVICE_PARTITION_FAILED_EXT INVALID_PARTITION_COUNT_EXT "
    "INVALID_PARTITION_NAME_EXT OUT_OF_*; cl_ext_device_fission")
OCLTST_EXPORTED(clRetainDeviceEXT, "1.1", 1,
    "(retained device device) -> status {};"
    "INVALID_DEVICE OUT_OF_*; cl_ext_device_fission")
OCLTST_EXPORTED(clReleaseDeviceEXT, "1.1", 1,
    "(released device device) -> status {};"
    "INVALID_DEVICE OUT_OF_*; cl_ext_device_fission")
OCLTST_EXPORTED(clCreateEventFromGLsyncKHR, "1.1", 3,
    "(context context, pointer sync, errcode) -> new event {shares};"
    "INVALID_CONTEXT INVALID_GL_OBJECT; cl_khr_gl_event")
OCLTST_EXPORTED(clCreateSubDevices, "1.2", 5,
    "(device in_device, properties:device_partition_property properties, uint num_devices, new device "
    "out_devices[num_devices/num_devices_ret], out uint num_devices_ret) -> status {};"
    "INVALID_DEVICE INVALID_VALUE DEVICE_PARTITION_FAILED INVALID_DEVICE_PARTITION_COUNT OUT_OF_*")
OCLTST_EXPORTED(clRetainDevice, "1.2", 1,
    "(retained device device) -> status {};"
    "INVALID_DEVICE OUT_OF_*")
OCLTST_EXPORTED(clReleaseDevice, "1.2", 1,
    "(released device device) -> status {};"
    "INVALID_DEVICE OUT_OF_*")
OCLTST_EXPORTED(clCreateImage, "1.2", 6,
    "(context context, flags:mem_flags flags, image_format image_format, image_desc image_desc, host "
    "host_ptr, errcode) -> new mem:image {};"
    "INVALID_CONTEXT INVALID_OPERATION INVALID_VALUE INVALID_IMAGE_FORMAT_DESCRIPTOR "
    "INVALID_IMAGE_DESCRIPTOR INVALID_IMAGE_SIZE INVALID_HOST_PTR IMAGE_FORMAT_NOT_SUPPORTED "
    "MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clCreateProgramWithBuiltInKernels, "1.2", 5,
    "(context context, uint num_devices, device device_list[num_devices], string kernel_names, errcode) -> "
    "new program {};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_DEVICE OUT_OF_*")
OCLTST_EXPORTED(clCompileProgram, "1.2", 9,
    "(program program, uint num_devices, device device_list[num_devices], string options, uint "
    "num_input_headers, program input_headers[num_input_headers], string "
    "header_include_names[num_input_headers], callback:program pfn_notify, user_data user_data) -> status"
    " {builds options=options};"
    "INVALID_PROGRAM INVALID_CONTEXT INVALID_VALUE INVALID_DEVICE INVALID_COMPILER_OPTIONS "
    "INVALID_OPERATION COMPILER_NOT_AVAILABLE COMPILE_PROGRAM_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clLinkProgram, "1.2", 9,
    "(context context, uint num_devices, device device_list[num_devices], string options, uint "
    "num_input_programs, program input_programs[num_input_programs], callback:program pfn_notify, user_data "
    "user_data, errcode) -> new program {builds options=options};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_PROGRAM INVALID_DEVICE INVALID_LINKER_OPTIONS INVALID_OPERATION "
    "LINKER_NOT_AVAILABLE LINK_PROGRAM_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clUnloadPlatformCompiler, "1.2", 1,
    "(platform platform) -> status {};"
    "INVALID_PLATFORM")
OCLTST_EXPORTED(clGetKernelArgInfo, "1.2", 6,
    "(kernel kernel, uint arg_index, QUERY:kernel_arg_info) -> status {queries varies};"
    "INVALID_KERNEL INVALID_ARG_INDEX INVALID_VALUE KERNEL_ARG_INFO_NOT_AVAILABLE OUT_OF_*")
OCLTST_EXPORTED(clEnqueueFillBuffer, "1.2", 9,
    "(queue command_queue, mem buffer, bytes pattern[pattern_size], size pattern_size, size offset, size "
    "size, EVENTS) -> status {enqueues writes(buffer at=offset size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "MISALIGNED_SUB_BUFFER_OFFSET MEM_OBJECT_ALLOCATION_FAILURE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueFillImage, "1.2", 8,
    "(queue command_queue, mem image, host fill_color, size origin[3], size region[3], EVENTS) -> status"
    " {enqueues writes(image at=origin size=region image=image) colour=fill_color};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_MIP_LEVEL "
    "INVALID_EVENT_WAIT_LIST INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED MEM_OBJECT_ALLOCATION_FAILURE "
    "INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clEnqueueMigrateMemObjects, "1.2", 7,
    "(queue command_queue, uint num_mem_objects, mem mem_objects[num_mem_objects], "
    "flags:mem_migration_flags flags, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clEnqueueMarkerWithWaitList, "1.2", 4,
    "(queue command_queue, EVENTS) -> status {enqueues marker};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_EVENT_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clEnqueueBarrierWithWaitList, "1.2", 4,
    "(queue command_queue, EVENTS) -> status {enqueues barrier};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_EVENT_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clGetExtensionFunctionAddressForPlatform, "1.2", 2,
    "(platform platform, string func_name) -> pointer {queries discovers gives_address name=func_name}")
OCLTST_EXPORTED(clCreateFromGLTexture, "1.2", 6,
    "(context context, flags:mem_flags flags, enum:gl_target target, int miplevel, uint texture, errcode) "
    "-> new mem:image {shares};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_MIP_LEVEL INVALID_GL_OBJECT INVALID_IMAGE_FORMAT_DESCRIPTOR "
    "INVALID_OPERATION OUT_OF_*; cl_khr_gl_sharing")
OCLTST_EXPORTED(clCreateFromEGLImageKHR, "1.0", 6,
    "(context context, pointer egldisplay, pointer eglimage, flags:mem_flags flags, "
    "properties:egl_image_properties properties, errcode) -> new mem:image {shares};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_EGL_OBJECT_KHR IMAGE_FORMAT_NOT_SUPPORTED INVALID_OPERATION "
    "OUT_OF_*; cl_khr_egl_image")
OCLTST_EXPORTED(clEnqueueAcquireEGLObjectsKHR, "1.0", 6,
    "(queue command_queue, uint num_objects, mem mem_objects[num_objects], EVENTS) -> status"
    " {enqueues acquires};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_EGL_OBJECT_KHR INVALID_COMMAND_QUEUE INVALID_EVENT_WAIT_LIST "
    "OUT_OF_*; cl_khr_egl_image")
OCLTST_EXPORTED(clEnqueueReleaseEGLObjectsKHR, "1.0", 6,
    "(queue command_queue, uint num_objects, mem mem_objects[num_objects], EVENTS) -> status"
    " {enqueues hands_back};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_EGL_OBJECT_KHR INVALID_COMMAND_QUEUE INVALID_EVENT_WAIT_LIST "
    "OUT_OF_*; cl_khr_egl_image")
OCLTST_EXPORTED(clCreateEventFromEGLSyncKHR, "1.0", 4,
    "(context context, pointer sync, pointer display, errcode) -> new event {shares};"
    "INVALID_CONTEXT INVALID_EGL_OBJECT_KHR; cl_khr_egl_event")
OCLTST_EXPORTED(clCreateCommandQueueWithProperties, "2.0", 4,
    "(context context, device device, properties:queue_properties properties, errcode) -> new queue {};"
    "INVALID_CONTEXT INVALID_DEVICE INVALID_VALUE INVALID_QUEUE_PROPERTIES OUT_OF_*")
OCLTST_EXPORTED(clCreatePipe, "2.0", 6,
    "(context context, flags:mem_flags flags, uint pipe_packet_size, uint pipe_max_packets, "
    "properties:pipe_properties properties, errcode) -> new mem:pipe {};"
    "INVALID_CONTEXT INVALID_OPERATION INVALID_VALUE INVALID_PIPE_SIZE MEM_OBJECT_ALLOCATION_FAILURE "
    "OUT_OF_*")
OCLTST_EXPORTED(clGetPipeInfo, "2.0", 5,
    "(mem pipe, QUERY:pipe_info) -> status {queries};"
    "INVALID_MEM_OBJECT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clSVMAlloc, "2.0", 4,
    "(context context, flags:mem_flags flags, size size, uint alignment) -> new svm {size=size}")
OCLTST_EXPORTED(clSVMFree, "2.0", 2,
    "(context context, released svm svm_pointer) -> void {}")
OCLTST_EXPORTED(clEnqueueSVMFree, "2.0", 8,
    "(queue command_queue, uint num_svm_pointers, released svm svm_pointers[num_svm_pointers], "
    "callback:svm_free pfn_free_func, user_data user_data, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_OPERATION INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clEnqueueSVMMemcpy, "2.0", 8,
    "(queue command_queue, blocking blocking_copy, out host dst_ptr[size], host src_ptr[size], size size, "
    "EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_OPERATION INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_COPY_OVERLAP OUT_OF_*")
OCLTST_EXPORTED(clEnqueueSVMMemFill, "2.0", 8,
    "(queue command_queue, svm svm_ptr, bytes pattern[pattern_size], size pattern_size, size size, EVENTS) "
    "-> status {enqueues writes(svm_ptr size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_OPERATION INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clEnqueueSVMMap, "2.0", 8,
    "(queue command_queue, blocking blocking_map, flags:map_flags flags, svm svm_ptr, size size, EVENTS) -> "
    "status {enqueues maps(svm_ptr size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_OPERATION INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clEnqueueSVMUnmap, "2.0", 5,
    "(queue command_queue, svm svm_ptr, EVENTS) -> status {enqueues unmaps};"
    "INVALID_COMMAND_QUEUE INVALID_OPERATION INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clCreateSamplerWithProperties, "2.0", 3,
    "(context context, properties:sampler_properties sampler_properties, errcode) -> new sampler {};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_OPERATION OUT_OF_*")
OCLTST_EXPORTED(clSetKernelArgSVMPointer, "2.0", 3,
    "(kernel kernel, uint arg_index, svm arg_value) -> status"
    " {sets_argument index=arg_index value=arg_value};"
    "INVALID_KERNEL INVALID_OPERATION INVALID_ARG_INDEX INVALID_ARG_VALUE OUT_OF_*")
OCLTST_EXPORTED(clSetKernelExecInfo, "2.0", 4,
    "(kernel kernel, enum:kernel_exec_info param_name, size param_value_size, bytes "
    "param_value[param_value_size]) -> status {sets_kernel_info question=param_name value=param_value};"
    "INVALID_KERNEL INVALID_OPERATION INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clGetKernelSubGroupInfoKHR, "2.0", 8,
    "(kernel in_kernel, device in_device, enum:kernel_sub_group_info param_name, size input_value_size, "
    "bytes input_value[input_value_size], size param_value_size, out info "
    "param_value[param_value_size/param_value_size_ret], out size param_value_size_ret) -> status"
    " {queries varies};"
    "INVALID_KERNEL INVALID_DEVICE INVALID_OPERATION INVALID_VALUE OUT_OF_*; cl_khr_subgroups")
OCLTST_EXPORTED(clCloneKernel, "2.1", 2,
    "(kernel source_kernel, errcode) -> new kernel {clones};"
    "INVALID_KERNEL OUT_OF_*")
OCLTST_EXPORTED(clCreateProgramWithIL, "2.1", 4,
    "(context context, bytes il[length], size length, errcode) -> new program {};"
    "INVALID_CONTEXT INVALID_OPERATION INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clEnqueueSVMMigrateMem, "2.1", 8,
    "(queue command_queue, uint num_svm_pointers, svm svm_pointers[num_svm_pointers], size "
    "sizes[num_svm_pointers], flags:mem_migration_flags flags, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_OPERATION INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*")
OCLTST_EXPORTED(clGetDeviceAndHostTimer, "2.1", 3,
    "(device device, out ulong:time device_timestamp, out ulong:time host_timestamp) -> status"
    " {queries varies};"
    "INVALID_DEVICE INVALID_OPERATION INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clGetHostTimer, "2.1", 2,
    "(device device, out ulong:time host_timestamp) -> status {queries varies};"
    "INVALID_DEVICE INVALID_OPERATION INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clGetKernelSubGroupInfo, "2.1", 8,
    "(kernel kernel, device device, enum:kernel_sub_group_info param_name, size input_value_size, bytes "
    "input_value[input_value_size], size param_value_size, out info "
    "param_value[param_value_size/param_value_size_ret], out size param_value_size_ret) -> status"
    " {queries varies};"
    "INVALID_KERNEL INVALID_DEVICE INVALID_OPERATION INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clSetDefaultDeviceCommandQueue, "2.1", 3,
    "(context context, device device, queue command_queue) -> status {configures};"
    "INVALID_CONTEXT INVALID_DEVICE INVALID_OPERATION INVALID_COMMAND_QUEUE OUT_OF_*")
OCLTST_EXPORTED(clSetProgramReleaseCallback, "2.2", 3,
    "(program program, callback:program pfn_notify, user_data user_data) -> status {on_destruction};"
    "INVALID_PROGRAM INVALID_OPERATION INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clSetProgramSpecializationConstant, "2.2", 4,
    "(program program, uint spec_id, size spec_size, bytes spec_value[spec_size]) -> status {configures};"
    "INVALID_PROGRAM INVALID_OPERATION COMPILER_NOT_AVAILABLE INVALID_SPEC_ID INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clCreateBufferWithProperties, "3.0", 6,
    "(context context, properties:mem_properties properties, flags:mem_flags flags, size size, host "
    "host_ptr[size], errcode) -> new mem:buffer {size=size};"
    "INVALID_CONTEXT INVALID_PROPERTY INVALID_DEVICE INVALID_VALUE INVALID_BUFFER_SIZE INVALID_HOST_PTR "
    "INVALID_OPERATION MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clCreateImageWithProperties, "3.0", 7,
    "(context context, properties:mem_properties properties, flags:mem_flags flags, image_format "
    "image_format, image_desc image_desc, host host_ptr, errcode) -> new mem:image {};"
    "INVALID_CONTEXT INVALID_OPERATION INVALID_PROPERTY INVALID_DEVICE INVALID_VALUE "
    "INVALID_IMAGE_FORMAT_DESCRIPTOR INVALID_IMAGE_DESCRIPTOR INVALID_IMAGE_SIZE INVALID_HOST_PTR "
    "IMAGE_FORMAT_NOT_SUPPORTED MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*")
OCLTST_EXPORTED(clSetContextDestructorCallback, "3.0", 3,
    "(context context, callback:context pfn_notify, user_data user_data) -> status {on_destruction};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*")
OCLTST_EXPORTED(clGetKernelSuggestedLocalWorkSize, "3.1", 6,
    "(queue command_queue, kernel kernel, uint work_dim, size global_work_offset[work_dim], size "
    "global_work_size[work_dim], out size suggested_local_work_size[work_dim]) -> status"
    " {queries varies global_offset=global_work_offset global_size=global_work_size "
    "local_size=suggested_local_work_size};"
    "INVALID_COMMAND_QUEUE INVALID_KERNEL INVALID_PROGRAM_EXECUTABLE INVALID_CONTEXT INVALID_KERNEL_ARGS "
    "INVALID_WORK_DIMENSION INVALID_GLOBAL_OFFSET INVALID_GLOBAL_WORK_SIZE MISALIGNED_SUB_BUFFER_OFFSET "
    "INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED INVALID_OPERATION INVALID_VALUE OUT_OF_*")

#undef OCLTST_EXPORTED
