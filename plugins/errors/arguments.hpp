// The arguments of every entry point. Each starts valid, or is made so by the entry point's `prepare`.
#pragma once

#include <CL/opencl.h>

#include <array>
#include <cstddef>

namespace ocltst::errors {

inline constexpr size_t kBufferSize = 4096;
inline constexpr size_t kImageSide = 16;
inline constexpr cl_image_format kFormat{CL_RGBA, CL_UNSIGNED_INT8};

// Converts to a callback of any type that does nothing, or to NULL.
struct AnyCallback {
  template <class... Parameters>
  using Function = void(CL_CALLBACK*)(Parameters...);

  template <class... Parameters>
  operator Function<Parameters...>() const {
    return is_given ? +[](Parameters...) {} : nullptr;
  }

  bool is_given = false;
};

// A list of one item. A condition may spoil the item, the pointer or the count.
template <class T>
struct List {
  List() = default;
  List(const List&) = delete;
  List& operator=(const List&) = delete;

  void clear() {
    items = nullptr;
    count = 0;
  }
  void set(T only) {
    item = only;
    items = &item;
    count = 1;
  }

  T item{};
  T* items = &item;
  cl_uint count = 1;
};

// A size or a place in each dimension, and the pointer that is passed for them.
struct Sizes {
  size_t& operator[](size_t dimension) { return values[dimension]; }

  std::array<size_t, 8> values{};
  const size_t* pointer = values.data();
};

// The source or the destination of a command.
struct Side {
  cl_mem memory = nullptr;
  bool is_image = false;
  void* pointer = nullptr;
  size_t offset = 0;
  Sizes origin;
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

struct Arguments {
  Arguments() {
    waits.clear();
    src.pointer = host.data();
    dst.pointer = &host[host.size() / 2];
  }

  // Far more than any call should touch, so that a driver that accepts a bad one is reported, not the heap.
  std::array<cl_ulong, 4 * kBufferSize> host{};
  cl_int code = CL_SUCCESS;
  bool is_null_on_error = true;

  cl_platform_id platform = nullptr;
  List<cl_device_id> devices;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_sampler sampler = nullptr;
  cl_program program = nullptr;
  cl_kernel kernel = nullptr;
  cl_event event = nullptr;
  List<cl_event> waits;

  cl_bitfield flags = 0;
  cl_uint choice = 0;  // A query's name, a type, a mode or an index.
  std::array<cl_properties, 8> properties{};
  std::array<intptr_t, 8> pointer_properties{};  // Of a context or a partition.
  AnyCallback callback;
  void* user_data = nullptr;

  // Where answers go.
  void* answer = host.data();
  size_t capacity = sizeof(host);
  size_t answer_size = 0;
  List<cl_uint> answer_count;
  cl_uint entries = 256;

  Side src;
  Side dst;
  Side* side = nullptr;  // The one that the condition is about.
  size_t size = 256;
  Sizes region{{4, 4, 1}};
  const void* value = host.data();  // A pattern, a colour or a kernel's argument.
  size_t value_size = 4;
  List<cl_buffer_region> range;
  List<size_t> row_pitch;
  List<size_t> slice_pitch;
  List<cl_image_format> format;
  List<cl_image_desc> shape;
  List<cl_mem> objects;
  List<const void*> pointers;

  const char* text = nullptr;  // Options, or a kernel's name.
  List<const char*> strings;
  List<const unsigned char*> binaries;
  List<size_t> lengths;
  List<cl_program> programs;

  cl_uint dimensions = 1;
  Sizes global_offset;
  Sizes global{{4, 1, 1, 1, 1, 1, 1, 1}};
  Sizes local{{1, 1, 1, 1, 1, 1, 1, 1}};
};

}  // namespace ocltst::errors
