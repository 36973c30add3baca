#include "copies.hpp"

#include <ocltst/common/queries.hpp>

namespace ocltst::memcheck {
namespace {

// It keeps the arguments, for their side effects.
constexpr const char* silence = "#undef printf\n#define printf(...) ((void)(__VA_ARGS__), 0)\n";

template <typename Function>
Function* usm_function(cl_device_id device, const char* name) {
  void* const function = common::extension_function(device, name, driver());
  if (!function) throw Obstacle("it is given a kind of shared memory that cannot be copied");
  return reinterpret_cast<Function*>(function);
}

}  // namespace

Copies::Copies(Workshop& workshop, const Launch& launch, std::vector<uint64_t> spare)
    : workshop_(workshop), launch_(launch), queue_(workshop.queue()) {
  std::vector<uint64_t> sizes = std::move(spare);
  const size_t spare_count = sizes.size();
  for (const Region& region : launch.regions) {
    if (region.guard != 0 && !region.is_pointer()) sizes.push_back(region.copy_size());
  }
  spare_ = workshop.room(sizes);
  size_t next = spare_count;
  for (const Region& region : launch.regions) {
    if (region.is_image()) {
      const Memory& image = *region.sources[0];
      regions_.push_back({reinterpret_cast<api::Word>(make_image(image, nullptr)), 0, image.extent.shape});
    } else if (region.guard == 0) {
      // It is used only through images, which some drivers do not make from a sub-buffer.
      regions_.push_back({reinterpret_cast<api::Word>(make_buffer(region.copy_size()))});
    } else {
      regions_.push_back(region.is_pointer() ? allocate(region) : spare_[next++]);
    }
  }
}

Copies::~Copies() {
  driver().clFinish(queue_);
  while (!owned_.empty()) owned_.pop_back();
}

capture::Extent Copies::allocate(const Region& region) {
  cl_context context = launch_.context;
  const capture::Storage storage = region.sources[0]->extent.storage;
  if (storage == capture::Storage::svm) {
    allocations_.emplace_back(driver().clSVMAlloc(context, CL_MEM_READ_WRITE, region.copy_size(), 0),
                              [context](void* address) { driver().clSVMFree(context, address); });
  } else {
    auto* const make = usm_function<void*(cl_context, cl_device_id, const void*, size_t, cl_uint, cl_int*)>(
        launch_.device, "clDeviceMemAllocINTEL");
    auto* const free = usm_function<cl_int(cl_context, void*)>(launch_.device, "clMemFreeINTEL");
    allocations_.emplace_back(make(context, launch_.device, nullptr, region.copy_size(), 0, nullptr),
                              [context, free](void* address) { free(context, address); });
  }
  if (!allocations_.back()) throw Obstacle("there is no room for copies of its memory");
  return {.object = reinterpret_cast<api::Word>(allocations_.back().get()), .storage = storage};
}

cl_mem Copies::make_buffer(size_t size) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = driver().clCreateBuffer(launch_.context, CL_MEM_READ_WRITE, size, nullptr, &status);
  require(status, "making room for copies of its memory");
  return owned_.emplace_back(buffer).get();
}

cl_mem Copies::make_image(const Memory& model, cl_mem parent) {
  const capture::Shape& shape = model.extent.shape;
  const cl_image_format format{static_cast<cl_uint>(shape.channel_order),
                               static_cast<cl_uint>(shape.channel_type)};
  cl_image_desc description = shape.description();
  // One that is shared with another API has a buffer that the program never saw.
  description.buffer =
      !parent && shape.type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? make_buffer(shape.size) : parent;
  if (parent && shape.type == CL_MEM_OBJECT_IMAGE2D && !model.parent->is_image())
    description.image_row_pitch =
        ask<size_t>(driver().clGetImageInfo, reinterpret_cast<cl_mem>(model.handle), CL_IMAGE_ROW_PITCH);
  // Some formats are only for reading, or only for writing.
  cl_int status = CL_SUCCESS;
  for (const cl_mem_flags flags :
       {CL_MEM_READ_WRITE, model.is_read_only ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY}) {
    if (cl_mem image =
            driver().clCreateImage(launch_.context, flags, &format, &description, nullptr, &status))
      return owned_.emplace_back(image).get();
  }
  throw Obstacle(fmt::format("making a copy of an image failed with {}", api::error_name(status)));
}

cl_mem Copies::object_for(const MemoryPtr& memory, size_t region) {
  if (const auto found = objects_.find(memory); found != objects_.end()) return found->second;
  auto* const whole = reinterpret_cast<cl_mem>(regions_[region].object);
  if (memory->is_image())
    return objects_[memory] =
               memory->parent ? make_image(*memory, object_for(memory->parent, region)) : whole;
  if (launch_.regions[region].copy_size() == memory->bytes.size()) return whole;
  const cl_buffer_region part{
      regions_[region].offset + launch_.regions[region].in_copy(memory->bytes).first(), memory->bytes.size()};
  cl_int status = CL_SUCCESS;
  cl_mem buffer = driver().clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &part, &status);
  require(status, "making a sub-buffer");
  return objects_[memory] = owned_.emplace_back(buffer).get();
}

cl_int Copies::set_argument(cl_kernel kernel, cl_uint index, size_t region) {
  const Argument& argument = launch_.arguments[index];
  if (!argument.is_address) {
    cl_mem object = object_for(argument.memory, region);
    return driver().clSetKernelArg(kernel, index, sizeof(cl_mem), &object);
  }
  const auto set = regions_[region].storage == capture::Storage::svm
                       ? driver().clSetKernelArgSVMPointer
                       : usm_function<cl_int(cl_kernel, cl_uint, const void*)>(
                             launch_.device, "clSetKernelArgMemPointerINTEL");
  const api::Word address =
      regions_[region].object + launch_.regions[region].guard + argument.word() - argument.memory->handle;
  return set(kernel, index, reinterpret_cast<const void*>(address));
}

OwnedKernel Copies::kernel(const std::string& prefix, const std::string& options) {
  cl_program program = launch_.program;
  if (!prefix.empty() || launch_.traits->prints) {
    const kernel_source::Build* unit = launch_.code->only_unit();
    if (!unit) throw Obstacle("it may call printf, and was not built from one source");
    program = workshop_.program(
        fmt::format("{}{}#line 1\n{}", launch_.traits->prints ? silence : "", prefix, unit->source),
        fmt::format("{} -w {}", unit->options, options));
  }
  cl_int status = CL_SUCCESS;
  OwnedKernel made(driver().clCreateKernel(program, launch_.traits->name.c_str(), &status));
  require(status, "making a second kernel");
  for (cl_uint index = 0; index < launch_.arguments.size(); ++index) {
    const Argument& argument = launch_.arguments[index];
    if (argument.memory) continue;
    require(driver().clSetKernelArg(made.get(), index, argument.size,
                                    argument.value ? argument.value->data() : nullptr),
            "setting an argument");
  }
  for (size_t region = 0; region < launch_.regions.size(); ++region) {
    for (const size_t index : launch_.regions[region].arguments)
      require(set_argument(made.get(), index, region), "setting an argument");
  }
  return made;
}

void Copies::enqueue(cl_kernel kernel, const std::vector<size_t>& offset) {
  const auto data = [](const std::vector<size_t>& sizes) { return sizes.empty() ? nullptr : sizes.data(); };
  require(driver().clEnqueueNDRangeKernel(queue_, kernel, launch_.global.size(), data(offset),
                                          data(launch_.global), data(launch_.local), 0, nullptr, nullptr),
          "a launch on copies of its memory");
}

}  // namespace ocltst::memcheck
