// The functions that are reached only through an address query, as the elements of an array of strings.
// docs/api-table.md explains the language of a row. Today's row of a function comes before earlier ones.

// Version 0.9.5 of cl_khr_command_buffer gave every recording function a list of properties.
#define OCLTST_RECORDING_ROW(name, properties, parameters, effects, errors)                             \
  #name "(handle:command_buffer command_buffer, queue command_queue, " properties parameters            \
        "SYNC_POINTS) -> status {records " effects "}; INVALID_COMMAND_BUFFER_KHR INVALID_COMMAND_QUEUE " \
        "INVALID_CONTEXT INVALID_OPERATION INVALID_VALUE INVALID_SYNC_POINT_WAIT_LIST_KHR " errors     \
        " OUT_OF_*; cl_khr_command_buffer"
#define OCLTST_RECORDING(name, parameters, effects, errors)                                                \
  OCLTST_RECORDING_ROW(name, "properties:command_properties_khr properties, ", parameters, effects, errors), \
  OCLTST_RECORDING_ROW(name, "", parameters, effects " before=cl_khr_command_buffer:0.9.5", errors)

// Extensions that became part of OpenCL.
"clCreateCommandQueueWithPropertiesKHR(context context, device device, properties:queue_properties "
    "properties, errcode) -> new queue {};"
    "INVALID_CONTEXT INVALID_DEVICE INVALID_VALUE INVALID_QUEUE_PROPERTIES OUT_OF_*;"
    "cl_khr_create_command_queue",
"clCreateProgramWithILKHR(context context, bytes il[length], size length, errcode) -> new program {};"
    "INVALID_CONTEXT INVALID_OPERATION INVALID_VALUE OUT_OF_*; cl_khr_il_program",
"clGetKernelSuggestedLocalWorkSizeKHR(queue command_queue, kernel kernel, uint work_dim, size "
    "global_work_offset[work_dim], size global_work_size[work_dim], out size "
    "suggested_local_work_size[work_dim]) -> status"
    " {queries varies global_offset=global_work_offset global_size=global_work_size "
    "local_size=suggested_local_work_size};"
    "INVALID_COMMAND_QUEUE INVALID_KERNEL INVALID_PROGRAM_EXECUTABLE INVALID_CONTEXT INVALID_KERNEL_ARGS "
    "INVALID_WORK_DIMENSION INVALID_GLOBAL_OFFSET INVALID_GLOBAL_WORK_SIZE MISALIGNED_SUB_BUFFER_OFFSET "
    "INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED INVALID_OPERATION INVALID_VALUE OUT_OF_*;"
    "cl_khr_suggested_local_work_size",
"clEnqueueMigrateMemObjectEXT(queue command_queue, uint num_mem_objects, mem "
    "mem_objects[num_mem_objects], flags:mem_migration_flags flags, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE INVALID_VALUE "
    "INVALID_EVENT_WAIT_LIST OUT_OF_*; cl_ext_migrate_memobject",
"clCreateBufferWithPropertiesINTEL(context context, properties:mem_properties_intel properties, "
    "flags:mem_flags flags, size size, host host_ptr[size], errcode) -> new mem:buffer {size=size};"
    "INVALID_CONTEXT INVALID_PROPERTY INVALID_VALUE INVALID_BUFFER_SIZE INVALID_HOST_PTR "
    "MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*; cl_intel_create_buffer_with_properties",
"clSetMemObjectDestructorAPPLE(mem memobj, callback:mem pfn_notify, user_data user_data) -> status"
    " {on_destruction};"
    "INVALID_MEM_OBJECT INVALID_VALUE OUT_OF_*; cl_APPLE_SetMemObjectDestructor",

// cl_khr_command_buffer, with its mutable_dispatch and multi_device.
"clCreateCommandBufferKHR(uint num_queues, queue queues[num_queues], "
    "properties:command_buffer_properties_khr properties, errcode) -> new handle:command_buffer {};"
    "INVALID_COMMAND_QUEUE INCOMPATIBLE_COMMAND_QUEUE_KHR INVALID_CONTEXT INVALID_VALUE INVALID_PROPERTY "
    "OUT_OF_*; cl_khr_command_buffer",
"clRetainCommandBufferKHR(retained handle:command_buffer command_buffer) -> status {};"
    "INVALID_COMMAND_BUFFER_KHR OUT_OF_*; cl_khr_command_buffer",
"clReleaseCommandBufferKHR(released handle:command_buffer command_buffer) -> status {};"
    "INVALID_COMMAND_BUFFER_KHR OUT_OF_*; cl_khr_command_buffer",
"clFinalizeCommandBufferKHR(handle:command_buffer command_buffer) -> status {finalizes};"
    "INVALID_COMMAND_BUFFER_KHR INVALID_OPERATION OUT_OF_*; cl_khr_command_buffer",
"clEnqueueCommandBufferKHR(uint num_queues, queue queues[num_queues], handle:command_buffer "
    "command_buffer, EVENTS) -> status {enqueues runs_recorded};"
    "INVALID_COMMAND_BUFFER_KHR INVALID_OPERATION INVALID_VALUE INVALID_COMMAND_QUEUE "
    "INCOMPATIBLE_COMMAND_QUEUE_KHR INVALID_DEVICE INVALID_CONTEXT INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_khr_command_buffer",
"clGetCommandBufferInfoKHR(handle:command_buffer command_buffer, QUERY:command_buffer_info_khr) -> "
    "status {queries};"
    "INVALID_COMMAND_BUFFER_KHR INVALID_VALUE OUT_OF_*; cl_khr_command_buffer",
"clCommandNDRangeKernelKHR(handle:command_buffer command_buffer, queue command_queue, "
    "properties:command_properties_khr properties, kernel kernel, uint work_dim, size "
    "global_work_offset[work_dim], size global_work_size[work_dim], size local_work_size[work_dim], "
    "SYNC_POINTS) -> status"
    " {records launches global_offset=global_work_offset global_size=global_work_size "
    "local_size=local_work_size};"
    "INVALID_COMMAND_BUFFER_KHR INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_OPERATION INVALID_VALUE "
    "INVALID_SYNC_POINT_WAIT_LIST_KHR INVALID_KERNEL INVALID_PROGRAM_EXECUTABLE INVALID_KERNEL_ARGS "
    "INVALID_WORK_DIMENSION INVALID_GLOBAL_OFFSET INVALID_GLOBAL_WORK_SIZE INVALID_WORK_GROUP_SIZE "
    "INVALID_WORK_ITEM_SIZE MISALIGNED_SUB_BUFFER_OFFSET INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED "
    "MEM_OBJECT_ALLOCATION_FAILURE OUT_OF_*; cl_khr_command_buffer",
OCLTST_RECORDING(clCommandBarrierWithWaitListKHR,
    "",
    "barrier",
    ""),
OCLTST_RECORDING(clCommandCopyBufferKHR,
    "mem src_buffer, mem dst_buffer, size src_offset, size dst_offset, size size, ",
    "reads(src_buffer at=src_offset size=size) writes(dst_buffer at=dst_offset size=size)",
    "INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE MISALIGNED_SUB_BUFFER_OFFSET MEM_COPY_OVERLAP"),
OCLTST_RECORDING(clCommandCopyBufferRectKHR,
    "mem src_buffer, mem dst_buffer, size src_origin[3], size dst_origin[3], size region[3], size "
    "src_row_pitch, size src_slice_pitch, size dst_row_pitch, size dst_slice_pitch, ",
    "reads(src_buffer at=src_origin size=region row_pitch=src_row_pitch slice_pitch=src_slice_pitch) "
    "writes(dst_buffer at=dst_origin size=region row_pitch=dst_row_pitch slice_pitch=dst_slice_pitch)",
    "INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE MISALIGNED_SUB_BUFFER_OFFSET MEM_COPY_OVERLAP"),
OCLTST_RECORDING(clCommandCopyBufferToImageKHR,
    "mem src_buffer, mem dst_image, size src_offset, size dst_origin[3], size region[3], ",
    "reads(src_buffer at=src_offset size=region image=dst_image) writes(dst_image at=dst_origin size=region "
    "image=dst_image)",
    "INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE MISALIGNED_SUB_BUFFER_OFFSET INVALID_IMAGE_SIZE "
    "IMAGE_FORMAT_NOT_SUPPORTED"),
OCLTST_RECORDING(clCommandCopyImageKHR,
    "mem src_image, mem dst_image, size src_origin[3], size dst_origin[3], size region[3], ",
    "reads(src_image at=src_origin size=region image=src_image) writes(dst_image at=dst_origin size=region "
    "image=dst_image)",
    "INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE IMAGE_FORMAT_MISMATCH INVALID_IMAGE_SIZE "
    "IMAGE_FORMAT_NOT_SUPPORTED MEM_COPY_OVERLAP"),
OCLTST_RECORDING(clCommandCopyImageToBufferKHR,
    "mem src_image, mem dst_buffer, size src_origin[3], size region[3], size dst_offset, ",
    "reads(src_image at=src_origin size=region image=src_image) writes(dst_buffer at=dst_offset size=region "
    "image=src_image)",
    "INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE MISALIGNED_SUB_BUFFER_OFFSET INVALID_IMAGE_SIZE "
    "IMAGE_FORMAT_NOT_SUPPORTED"),
OCLTST_RECORDING(clCommandFillBufferKHR,
    "mem buffer, bytes pattern[pattern_size], size pattern_size, size offset, size size, ",
    "writes(buffer at=offset size=size)",
    "INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE MISALIGNED_SUB_BUFFER_OFFSET"),
OCLTST_RECORDING(clCommandFillImageKHR,
    "mem image, host fill_color, size origin[3], size region[3], ",
    "writes(image at=origin size=region image=image) colour=fill_color",
    "INVALID_MEM_OBJECT MEM_OBJECT_ALLOCATION_FAILURE INVALID_IMAGE_SIZE IMAGE_FORMAT_NOT_SUPPORTED"),
OCLTST_RECORDING(clCommandSVMMemcpyKHR,
    "out host dst_ptr[size], host src_ptr[size], size size, ",
    "",
    "MEM_COPY_OVERLAP"),
OCLTST_RECORDING(clCommandSVMMemFillKHR,
    "svm svm_ptr, bytes pattern[pattern_size], size pattern_size, size size, ",
    "writes(svm_ptr size=size)",
    ""),
"clUpdateMutableCommandsKHR(handle:command_buffer command_buffer, uint num_configs, "
    "enum:command_buffer_update_type_khr config_types[num_configs], "
    "struct_pointer:mutable_dispatch_config_khr configs[num_configs]) -> status {updates};"
    "INVALID_COMMAND_BUFFER_KHR INVALID_OPERATION INVALID_VALUE INVALID_MUTABLE_COMMAND_KHR OUT_OF_*;"
    "cl_khr_command_buffer_mutable_dispatch",
"clUpdateMutableCommandsKHR(handle:command_buffer command_buffer, struct:mutable_base_config_khr "
    "mutable_config) -> status {updates before=cl_khr_command_buffer_mutable_dispatch:0.9.2};"
    "INVALID_COMMAND_BUFFER_KHR INVALID_OPERATION INVALID_VALUE INVALID_MUTABLE_COMMAND_KHR OUT_OF_*;"
    "cl_khr_command_buffer_mutable_dispatch",
"clGetMutableCommandInfoKHR(handle:mutable_command command, QUERY:mutable_command_info_khr) -> status"
    " {queries};"
    "INVALID_MUTABLE_COMMAND_KHR INVALID_VALUE OUT_OF_*; cl_khr_command_buffer_mutable_dispatch",
"clRemapCommandBufferKHR(handle:command_buffer command_buffer, bool automatic, uint num_queues, queue "
    "queues[num_queues], uint num_handles, handle:mutable_command handles[num_handles], out "
    "handle:mutable_command handles_ret[num_handles], errcode) -> new handle:command_buffer {clones};"
    "INVALID_COMMAND_BUFFER_KHR INVALID_VALUE INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_OPERATION "
    "OUT_OF_*; cl_khr_command_buffer_multi_device",

// cl_intel_unified_shared_memory.
"clHostMemAllocINTEL(context context, properties:mem_properties_intel properties, size size, uint "
    "alignment, errcode) -> new svm {host_visible size=size};"
    "INVALID_CONTEXT INVALID_OPERATION INVALID_VALUE INVALID_PROPERTY INVALID_BUFFER_SIZE OUT_OF_*;"
    "cl_intel_unified_shared_memory",
"clDeviceMemAllocINTEL(context context, device device, properties:mem_properties_intel properties, size "
    "size, uint alignment, errcode) -> new svm {size=size};"
    "INVALID_CONTEXT INVALID_DEVICE INVALID_OPERATION INVALID_VALUE INVALID_PROPERTY INVALID_BUFFER_SIZE "
    "OUT_OF_*; cl_intel_unified_shared_memory",
"clSharedMemAllocINTEL(context context, device device, properties:mem_properties_intel properties, size "
    "size, uint alignment, errcode) -> new svm {host_visible size=size};"
    "INVALID_CONTEXT INVALID_DEVICE INVALID_OPERATION INVALID_VALUE INVALID_PROPERTY INVALID_BUFFER_SIZE "
    "OUT_OF_*; cl_intel_unified_shared_memory",
"clMemFreeINTEL(context context, released svm ptr) -> status {};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*; cl_intel_unified_shared_memory",
"clMemBlockingFreeINTEL(context context, released svm ptr) -> status {drains};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*; cl_intel_unified_shared_memory",
"clGetMemAllocInfoINTEL(context context, svm ptr, QUERY:mem_alloc_info_intel) -> status {queries};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*; cl_intel_unified_shared_memory",
"clSetKernelArgMemPointerINTEL(kernel kernel, uint arg_index, svm arg_value) -> status"
    " {sets_argument index=arg_index value=arg_value};"
    "INVALID_KERNEL INVALID_ARG_INDEX INVALID_ARG_VALUE OUT_OF_*; cl_intel_unified_shared_memory",
"clEnqueueMemsetINTEL(queue command_queue, svm dst_ptr, int value, size size, EVENTS) -> status"
    " {enqueues writes(dst_ptr size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_intel_unified_shared_memory",
"clEnqueueMemFillINTEL(queue command_queue, svm dst_ptr, bytes pattern[pattern_size], size "
    "pattern_size, size size, EVENTS) -> status {enqueues writes(dst_ptr size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_intel_unified_shared_memory",
"clEnqueueMemcpyINTEL(queue command_queue, blocking blocking, out host dst_ptr[size], host "
    "src_ptr[size], size size, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_COPY_OVERLAP OUT_OF_*; cl_intel_unified_shared_memory",
"clEnqueueMigrateMemINTEL(queue command_queue, svm ptr, size size, flags:mem_migration_flags flags, "
    "EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_intel_unified_shared_memory",
"clEnqueueMemAdviseINTEL(queue command_queue, svm ptr, size size, uint advice, EVENTS) -> status"
    " {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_intel_unified_shared_memory",

// cl_khr_unified_svm.
"clSVMAllocWithPropertiesKHR(context context, properties:svm_alloc_properties_khr properties, uint "
    "svm_type_index, size size, errcode) -> new svm {size=size svm_type=svm_type_index};"
    "INVALID_CONTEXT INVALID_PROPERTY INVALID_OPERATION INVALID_VALUE INVALID_BUFFER_SIZE OUT_OF_*;"
    "cl_khr_unified_svm",
"clSVMFreeWithPropertiesKHR(context context, properties:svm_free_properties_khr properties, "
    "flags:svm_free_flags_khr flags, released svm ptr) -> status {};"
    "INVALID_CONTEXT INVALID_PROPERTY INVALID_VALUE OUT_OF_*; cl_khr_unified_svm",
"clGetSVMPointerInfoKHR(context context, device device, svm ptr, QUERY:svm_pointer_info_khr) -> status"
    " {queries};"
    "INVALID_CONTEXT INVALID_DEVICE INVALID_VALUE OUT_OF_*; cl_khr_unified_svm",
"clGetSVMSuggestedTypeIndexKHR(context context, flags:svm_capabilities_khr required_capabilities, "
    "flags:svm_capabilities_khr desired_capabilities, properties:svm_alloc_properties_khr properties, size "
    "size, out uint suggested_svm_type_index) -> status {queries varies};"
    "INVALID_CONTEXT INVALID_PROPERTY INVALID_VALUE INVALID_BUFFER_SIZE OUT_OF_*; cl_khr_unified_svm",

// cl_ext_buffer_device_address.
"clSetKernelArgDevicePointerEXT(kernel kernel, uint arg_index, device_address arg_value) -> status"
    " {sets_argument index=arg_index value=arg_value};"
    "INVALID_KERNEL INVALID_OPERATION INVALID_ARG_INDEX OUT_OF_*; cl_ext_buffer_device_address",

// cl_khr_semaphore and cl_khr_external_semaphore.
"clCreateSemaphoreWithPropertiesKHR(context context, properties:semaphore_properties_khr sema_props, "
    "errcode) -> new handle:semaphore {};"
    "INVALID_CONTEXT INVALID_PROPERTY INVALID_DEVICE INVALID_VALUE INVALID_OPERATION OUT_OF_*;"
    "cl_khr_semaphore",
"clRetainSemaphoreKHR(retained handle:semaphore sema_object) -> status {};"
    "INVALID_SEMAPHORE_KHR OUT_OF_*; cl_khr_semaphore",
"clReleaseSemaphoreKHR(released handle:semaphore sema_object) -> status {};"
    "INVALID_SEMAPHORE_KHR OUT_OF_*; cl_khr_semaphore",
"clEnqueueWaitSemaphoresKHR(queue command_queue, uint num_sema_objects, handle:semaphore "
    "sema_objects[num_sema_objects], ulong sema_payload_list[num_sema_objects], EVENTS) -> status"
    " {enqueues awaits};"
    "INVALID_SEMAPHORE_KHR INVALID_COMMAND_QUEUE INVALID_VALUE INVALID_CONTEXT INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST OUT_OF_*; cl_khr_semaphore",
"clEnqueueSignalSemaphoresKHR(queue command_queue, uint num_sema_objects, handle:semaphore "
    "sema_objects[num_sema_objects], ulong sema_payload_list[num_sema_objects], EVENTS) -> status"
    " {enqueues signals};"
    "INVALID_SEMAPHORE_KHR INVALID_COMMAND_QUEUE INVALID_VALUE INVALID_CONTEXT INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST OUT_OF_*; cl_khr_semaphore",
"clGetSemaphoreInfoKHR(handle:semaphore sema_object, QUERY:semaphore_info_khr) -> status {queries};"
    "INVALID_SEMAPHORE_KHR INVALID_VALUE OUT_OF_*; cl_khr_semaphore",
"clGetSemaphoreHandleForTypeKHR(handle:semaphore sema_object, device device, "
    "enum:external_semaphore_handle_type_khr handle_type, size handle_size, out bytes "
    "handle_ptr[handle_size/handle_size_ret], out size handle_size_ret) -> status {foreign};"
    "INVALID_SEMAPHORE_KHR INVALID_DEVICE INVALID_VALUE OUT_OF_*; cl_khr_external_semaphore",
"clReImportSemaphoreSyncFdKHR(handle:semaphore sema_object, "
    "properties:semaphore_reimport_properties_khr reimport_props, int fd) -> status {configures foreign};"
    "INVALID_SEMAPHORE_KHR INVALID_VALUE OUT_OF_*; cl_khr_external_semaphore_sync_fd",

// cl_khr_external_memory.
"clEnqueueAcquireExternalMemObjectsKHR(queue command_queue, uint num_mem_objects, mem "
    "mem_objects[num_mem_objects], EVENTS) -> status {enqueues acquires};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_COMMAND_QUEUE INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST OUT_OF_*; cl_khr_external_memory",
"clEnqueueReleaseExternalMemObjectsKHR(queue command_queue, uint num_mem_objects, mem "
    "mem_objects[num_mem_objects], EVENTS) -> status {enqueues hands_back};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_COMMAND_QUEUE INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST OUT_OF_*; cl_khr_external_memory",

// Other extensions of Khronos's and of several vendors.
"clTerminateContextKHR(context context) -> status {configures};"
    "INVALID_CONTEXT CONTEXT_TERMINATED_KHR INVALID_OPERATION OUT_OF_*; cl_khr_terminate_context",
"clGetImageRequirementsInfoEXT(context context, properties:mem_properties properties, flags:mem_flags "
    "flags, image_format image_format, image_desc image_desc, QUERY:image_requirements_info_ext) -> status"
    " {queries varies};"
    "INVALID_CONTEXT INVALID_PROPERTY INVALID_VALUE INVALID_IMAGE_FORMAT_DESCRIPTOR "
    "INVALID_IMAGE_DESCRIPTOR OUT_OF_*; cl_ext_image_requirements_info",

// Apple.
"clLogMessagesToSystemLogAPPLE(string errstr, bytes private_info[cb], size cb, user_data user_data) -> "
    "void {foreign};; cl_APPLE_ContextLoggingFunctions",
"clLogMessagesToStdoutAPPLE(string errstr, bytes private_info[cb], size cb, user_data user_data) -> void"
    " {foreign};; cl_APPLE_ContextLoggingFunctions",
"clLogMessagesToStderrAPPLE(string errstr, bytes private_info[cb], size cb, user_data user_data) -> void"
    " {foreign};; cl_APPLE_ContextLoggingFunctions",

// Arm.
"clImportMemoryARM(context context, flags:mem_flags flags, properties:import_properties_arm properties, "
    "pointer memory, size size, errcode) -> new mem:buffer {foreign size=size};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_PROPERTY INVALID_BUFFER_SIZE INVALID_OPERATION OUT_OF_*;"
    "cl_arm_import_memory",
"clSVMAllocARM(context context, flags:mem_flags flags, size size, uint alignment) -> new svm {size=size};;"
    "cl_arm_shared_virtual_memory",
"clSVMFreeARM(context context, released svm svm_pointer) -> void {};; cl_arm_shared_virtual_memory",
"clEnqueueSVMFreeARM(queue command_queue, uint num_svm_pointers, released svm "
    "svm_pointers[num_svm_pointers], callback:svm_free pfn_free_func, user_data user_data, EVENTS) -> status"
    " {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*; cl_arm_shared_virtual_memory",
"clEnqueueSVMMemcpyARM(queue command_queue, blocking blocking_copy, out host dst_ptr[size], host "
    "src_ptr[size], size size, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST MEM_COPY_OVERLAP OUT_OF_*; cl_arm_shared_virtual_memory",
"clEnqueueSVMMemFillARM(queue command_queue, svm svm_ptr, bytes pattern[pattern_size], size "
    "pattern_size, size size, EVENTS) -> status {enqueues writes(svm_ptr size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_arm_shared_virtual_memory",
"clEnqueueSVMMapARM(queue command_queue, blocking blocking_map, flags:map_flags flags, svm svm_ptr, "
    "size size, EVENTS) -> status {enqueues maps(svm_ptr size=size)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST "
    "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST OUT_OF_*; cl_arm_shared_virtual_memory",
"clEnqueueSVMUnmapARM(queue command_queue, svm svm_ptr, EVENTS) -> status {enqueues unmaps};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_arm_shared_virtual_memory",
"clSetKernelArgSVMPointerARM(kernel kernel, uint arg_index, svm arg_value) -> status"
    " {sets_argument index=arg_index value=arg_value};"
    "INVALID_KERNEL INVALID_ARG_INDEX INVALID_ARG_VALUE OUT_OF_*; cl_arm_shared_virtual_memory",
"clSetKernelExecInfoARM(kernel kernel, enum:kernel_exec_info param_name, size param_value_size, bytes "
    "param_value[param_value_size]) -> status {sets_kernel_info question=param_name value=param_value};"
    "INVALID_KERNEL INVALID_OPERATION INVALID_VALUE OUT_OF_*; cl_arm_shared_virtual_memory",

// Imagination.
"clEnqueueAcquireGrallocObjectsIMG(queue command_queue, uint num_objects, mem mem_objects[num_objects], "
    "EVENTS) -> status {enqueues acquires foreign};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_GRALLOC_OBJECT_IMG INVALID_COMMAND_QUEUE "
    "INVALID_EVENT_WAIT_LIST OUT_OF_*; cl_img_use_gralloc_ptr",
"clEnqueueReleaseGrallocObjectsIMG(queue command_queue, uint num_objects, mem mem_objects[num_objects], "
    "EVENTS) -> status {enqueues hands_back foreign};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_GRALLOC_OBJECT_IMG INVALID_COMMAND_QUEUE "
    "INVALID_EVENT_WAIT_LIST OUT_OF_*; cl_img_use_gralloc_ptr",
"clEnqueueGenerateMipmapIMG(queue command_queue, mem src_image, mem dst_image, "
    "enum:mipmap_filter_mode_img mipmap_filter_mode, size array_region[2], size mip_region[2], EVENTS) -> "
    "status {enqueues reads(src_image) writes(dst_image)};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_MEM_OBJECT INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_img_generate_mipmap",
"clCancelCommandsIMG(event event_list[num_events_in_list], size num_events_in_list) -> status {varies};"
    "INVALID_VALUE INVALID_CONTEXT INVALID_EVENT OUT_OF_*; cl_img_cancel_command",

// Intel.
"clCreateAcceleratorINTEL(context context, uint accelerator_type, size descriptor_size, bytes "
    "descriptor[descriptor_size], errcode) -> new handle:accelerator {};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_ACCELERATOR_TYPE_INTEL INVALID_ACCELERATOR_DESCRIPTOR_INTEL "
    "ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL OUT_OF_*; cl_intel_accelerator",
"clRetainAcceleratorINTEL(retained handle:accelerator accelerator) -> status {};"
    "INVALID_ACCELERATOR_INTEL OUT_OF_*; cl_intel_accelerator",
"clReleaseAcceleratorINTEL(released handle:accelerator accelerator) -> status {};"
    "INVALID_ACCELERATOR_INTEL OUT_OF_*; cl_intel_accelerator",
"clGetAcceleratorInfoINTEL(handle:accelerator accelerator, QUERY:accelerator_info_intel) -> status"
    " {queries};"
    "INVALID_ACCELERATOR_INTEL INVALID_VALUE OUT_OF_*; cl_intel_accelerator",
"clGetDeviceIDsFromVA_APIMediaAdapterINTEL(platform platform, enum:va_api_device_source_intel "
    "media_adapter_type, pointer media_adapter, enum:va_api_device_set_intel media_adapter_set, uint "
    "num_entries, out device devices[num_entries/num_devices], out uint num_devices) -> status"
    " {queries varies discovers};"
    "INVALID_PLATFORM INVALID_VALUE DEVICE_NOT_FOUND OUT_OF_*; cl_intel_va_api_media_sharing",
"clCreateFromVA_APIMediaSurfaceINTEL(context context, flags:mem_flags flags, uint surface[1], uint "
    "plane, errcode) -> new mem:image {shares};"
    "INVALID_CONTEXT INVALID_VALUE INVALID_VA_API_MEDIA_SURFACE_INTEL INVALID_IMAGE_FORMAT_DESCRIPTOR "
    "OUT_OF_*; cl_intel_va_api_media_sharing",
"clEnqueueAcquireVA_APIMediaSurfacesINTEL(queue command_queue, uint num_objects, mem "
    "mem_objects[num_objects], EVENTS) -> status {enqueues acquires};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_COMMAND_QUEUE INVALID_CONTEXT "
    "VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_intel_va_api_media_sharing",
"clEnqueueReleaseVA_APIMediaSurfacesINTEL(queue command_queue, uint num_objects, mem "
    "mem_objects[num_objects], EVENTS) -> status {enqueues hands_back};"
    "INVALID_VALUE INVALID_MEM_OBJECT INVALID_COMMAND_QUEUE INVALID_CONTEXT "
    "VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL INVALID_EVENT_WAIT_LIST OUT_OF_*; cl_intel_va_api_media_sharing",
"clGetSupportedGLTextureFormatsINTEL(context context, flags:mem_flags flags, enum:mem_object_type "
    "image_type, uint num_entries, out uint gl_formats[num_entries/num_texture_formats], out uint "
    "num_texture_formats) -> status {queries foreign};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*; cl_intel_sharing_format_query_gl",
"clGetSupportedVA_APIMediaSurfaceFormatsINTEL(context context, flags:mem_flags flags, "
    "enum:mem_object_type image_type, uint plane, uint num_entries, pointer va_api_formats, out uint "
    "num_surface_formats) -> status {queries foreign};"
    "INVALID_CONTEXT INVALID_VALUE OUT_OF_*; cl_intel_sharing_format_query_va_api",
"clEnqueueReadHostPipeINTEL(queue command_queue, program program, string pipe_symbol, blocking "
    "blocking_read, out host ptr[size], size size, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_PROGRAM INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_intel_program_scope_host_pipe",
"clEnqueueWriteHostPipeINTEL(queue command_queue, program program, string pipe_symbol, blocking "
    "blocking_write, host ptr[size], size size, EVENTS) -> status {enqueues};"
    "INVALID_COMMAND_QUEUE INVALID_CONTEXT INVALID_PROGRAM INVALID_VALUE INVALID_EVENT_WAIT_LIST OUT_OF_*;"
    "cl_intel_program_scope_host_pipe",

// PoCL.
"clSetContentSizeBufferPoCL(mem buffer, mem content_size_buffer) -> status {configures};"
    "INVALID_MEM_OBJECT INVALID_CONTEXT INVALID_VALUE OUT_OF_*; cl_pocl_content_size",

// Qualcomm.
"clGetDeviceImageInfoQCOM(device device, size image_width, size image_height, image_format "
    "image_format, QUERY:image_pitch_info_qcom) -> status {queries varies};"
    "INVALID_DEVICE INVALID_VALUE; cl_qcom_ext_host_ptr",
"clSetPerfHintQCOM(context context, enum:perf_hint_qcom perf_hint) -> status {configures};"
    "INVALID_CONTEXT INVALID_VALUE; cl_qcom_perf_hint",

// Between loaders, layers and drivers.
"clIcdGetPlatformIDsKHR(uint num_entries, out platform platforms[num_entries/num_platforms], out uint "
    "num_platforms) -> status {queries varies discovers};"
    "PLATFORM_NOT_FOUND_KHR INVALID_VALUE OUT_OF_HOST_MEMORY; cl_khr_icd",
"clIcdGetFunctionAddressForPlatformKHR(platform platform, string func_name) -> pointer"
    " {queries discovers};; cl_khr_icd",
"clIcdSetPlatformDispatchDataKHR(platform platform, pointer dispatch_data) -> status {discovers};"
    "INVALID_PLATFORM OUT_OF_HOST_MEMORY; cl_khr_icd",
"clGetICDLoaderInfoOCLICD(uint param_name, size param_value_size, out info "
    "param_value[param_value_size/param_value_size_ret], out size param_value_size_ret) -> status"
    " {queries discovers};"
    "INVALID_VALUE; cl_loader_info",
"clGetLayerInfo(uint param_name, size param_value_size, out info "
    "param_value[param_value_size/param_value_size_ret], out size param_value_size_ret) -> status"
    " {queries discovers};"
    "INVALID_VALUE; cl_loader_layers",
"clInitLayer(uint num_entries, pointer target_dispatch, out uint num_entries_ret, out pointer "
    "layer_dispatch_ret) -> status {discovers};"
    "INVALID_VALUE; cl_loader_layers",
"clInitLayerWithProperties(uint num_entries, pointer target_dispatch, out uint num_entries_ret, out "
    "pointer layer_dispatch_ret, properties:layer_properties properties) -> status {discovers};"
    "INVALID_VALUE; cl_loader_layers",
"clDeinitLayer() -> status {discovers};; cl_loader_layers",

#undef OCLTST_RECORDING
#undef OCLTST_RECORDING_ROW
