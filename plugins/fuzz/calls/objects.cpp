#include "objects.hpp"

#include <cstddef>

#include "bytes.hpp"
#include "features.hpp"

namespace ocltst::fuzz::calls {
namespace {

Argument description_of(const Object& image, const std::string& parent) {
  const TypeRow& row = row_of(image.type);
  cl_image_desc description{};
  description.image_type = row.image_type;
  std::string text = fmt::format("&(cl_image_desc){{.image_type = {}", row.image_type_name);
  const auto set = [&](size_t& field, std::string_view name, size_t value) {
    field = value;
    text += fmt::format(", .image_{} = {}", name, value);
  };
  const bool array = image.type == Type::kImage1dArray || image.type == Type::kImage2dArray;
  const size_t dimensions = row.dimensions - (array ? 1 : 0);
  set(description.image_width, "width", image.extent[0]);
  if (dimensions > 1) set(description.image_height, "height", image.extent[1]);
  if (dimensions > 2) set(description.image_depth, "depth", image.extent[2]);
  if (array) set(description.image_array_size, "array_size", image.extent[dimensions]);
  if (image.type == Type::kImage2dView) set(description.image_row_pitch, "row_pitch", image.row_pitch());
  if (image.padding != 0) {
    const BoxPlace host = host_place_of(image);
    set(description.image_row_pitch, "row_pitch", host.row_pitch);
    if (array || dimensions > 2)
      set(description.image_slice_pitch, "slice_pitch", dimensions == 1 ? host.row_pitch : host.slice_pitch);
  }
  Argument argument =
      data(text + (parent.empty() ? "" : ", .buffer = " + parent) + "}", &description, sizeof description);
  if (!parent.empty()) argument.terms = {{parent, offsetof(cl_image_desc, buffer)}};
  return argument;
}

struct Uses {
  bool reads = false;
  bool writes = false;
};

void add_uses(const Step& step, bool is_source, bool is_target, Uses& kernels, Uses& host) {
  if (step.action == Action::kKernel) {
    kernels.reads |= is_source || (is_target && step.from.object == kNone);
    kernels.writes |= is_target;
  }
  const bool maps = is_target && step.action == Action::kMap;
  host.reads |= (is_source && step.action == Action::kRead) || (maps && step.use != HostUse::kReplace);
  host.writes |= (is_target && step.action == Action::kWrite) || (maps && step.use != HostUse::kRead);
}

}  // namespace

std::string Objects::queue(size_t index) {
  if (const auto found = queues_.find(index); found != queues_.end()) return found->second;
  const Queue& wanted = sequence_.queues[index];
  Arguments properties;
  if (wanted.out_of_order) {
    properties.push_back(OCLTST_NAMED(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
    script_.features.emplace("out_of_order");
  }
  if (wanted.profiling) {
    properties.push_back(OCLTST_NAMED(CL_QUEUE_PROFILING_ENABLE));
    script_.features.emplace("profiling");
  }
  if (!queues_.empty()) script_.features.emplace("queues");
  const std::string name =
      script_.declare("queue", {"cl_command_queue", "clReleaseCommandQueue", wanted.released_early});
  script_.call("clCreateCommandQueue", {variable("context"), variable("device"), flags(properties)}, name);
  return queues_[index] = name;
}

std::string Objects::kernel(const std::string& name) {
  if (script_.kernels.insert(name).second) {
    kernels_[name] =
        script_.declare("kernel", {"cl_kernel", "clReleaseKernel", sequence_.releases_handles_early});
    script_.call("clCreateKernel",
                 {variable("program"), data('"' + name + '"', name.c_str(), name.size() + 1)},
                 kernels_[name]);
  }
  return kernels_[name];
}

std::string Objects::memory(size_t index) {
  if (memory_.contains(index)) return memory_[index];
  const size_t parent = sequence_.objects[index].parent;
  if (parent != kNone) memory(parent);
  if (!memory_.contains(index)) create(index);
  // A new buffer takes its contents from its host pointer, so it is made before any command changes the SVM.
  for (size_t i = 0; i < sequence_.objects.size(); ++i) {
    const Object& child = sequence_.objects[i];
    if (child.parent == index && child.type == Type::kSvmBuffer && sequence_.uses(i)) create(i);
  }
  return memory_[index];
}

std::string Objects::host_array(const Bytes& bytes, bool aligned) {
  std::string name =
      script_.declare("host", {.type = "cl_uchar", .array_size = bytes.size(), .aligned = aligned});
  script_.statements.push_back({.kind = Statement::kStore, .arguments = {variable(name)}, .bytes = bytes});
  return name;
}

void Objects::create(size_t index) {
  const Object& object = sequence_.objects[index];
  script_.features.merge(features_of(object));
  const std::string parent = object.parent == kNone ? "" : memory_.at(object.parent);
  Argument host = object.type == Type::kSvmBuffer ? variable(parent) : null();
  if (object.has_host_data()) {
    host_data_[index] = host_array(ramp(host_size_of(object), object.value), true);
    host = variable(host_data_[index], host_place_of(object).origin[0]);
  }
  if (object.is_svm()) {
    memory_[index] = script_.declare("svm", {"cl_uchar*", "clSVMFree"});
    script_.call("clSVMAlloc", {variable("context"), memory_flags(index), number(object.bytes()), number(0)},
                 memory_[index]);
    return;
  }
  const char* stem = object.is_image() ? "image" : object.type == Type::kSubBuffer ? "sub_buffer" : "buffer";
  const std::string name = script_.declare(stem, {"cl_mem", "clReleaseMemObject", object.released_early});
  memory_[index] = name;
  if (object.is_image()) {
    const Format& format = formats()[object.format];
    script_.call(
        "clCreateImage",
        {variable("context"), memory_flags(index),
         data(fmt::format("&(cl_image_format){{{}}}", format.text), &format.format, sizeof format.format),
         description_of(object, parent), host},
        name);
  } else if (object.type == Type::kSubBuffer) {
    const cl_buffer_region region{object.offset, object.bytes()};
    script_.call("clCreateSubBuffer",
                 {variable(parent), number(0), OCLTST_NAMED(CL_BUFFER_CREATE_TYPE_REGION),
                  data(fmt::format("&(cl_buffer_region){{{}, {}}}", region.origin, region.size), &region,
                       sizeof region)},
                 name);
  } else {
    script_.call("clCreateBuffer", {variable("context"), memory_flags(index), number(object.bytes()), host},
                 name);
  }
}

Argument Objects::memory_flags(size_t index) const {
  const Object& object = sequence_.objects[index];
  if (object.type == Type::kSvmBuffer) return OCLTST_NAMED(CL_MEM_USE_HOST_PTR);
  // A view inherits them.
  if (object.parent != kNone) return number(0);
  Arguments each = object.restricted ? access_flags(index) : Arguments{OCLTST_NAMED(CL_MEM_READ_WRITE)};
  if (object.type == Type::kFineSvm) each.push_back(OCLTST_NAMED(CL_MEM_SVM_FINE_GRAIN_BUFFER));
  if (object.host == HostPointer::kUse) each.push_back(OCLTST_NAMED(CL_MEM_USE_HOST_PTR));
  if (object.host == HostPointer::kAlloc || object.host == HostPointer::kAllocAndCopy)
    each.push_back(OCLTST_NAMED(CL_MEM_ALLOC_HOST_PTR));
  if (object.host == HostPointer::kCopy || object.host == HostPointer::kAllocAndCopy)
    each.push_back(OCLTST_NAMED(CL_MEM_COPY_HOST_PTR));
  return flags(each);
}

Arguments Objects::access_flags(size_t root) const {
  Uses kernels;
  Uses host;
  const auto is_ours = [&](const Side& side) {
    return side.object != kNone && sequence_.root_of(side.object) == root;
  };
  for (const Step& step : sequence_.steps)
    add_uses(step, is_ours(step.from), is_ours(step.to), kernels, host);
  Arguments each{!kernels.writes ? OCLTST_NAMED(CL_MEM_READ_ONLY)
                 : kernels.reads ? OCLTST_NAMED(CL_MEM_READ_WRITE)
                                 : OCLTST_NAMED(CL_MEM_WRITE_ONLY)};
  if (!host.reads && !host.writes) each.push_back(OCLTST_NAMED(CL_MEM_HOST_NO_ACCESS));
  if (host.reads && !host.writes) each.push_back(OCLTST_NAMED(CL_MEM_HOST_READ_ONLY));
  if (!host.reads && host.writes) each.push_back(OCLTST_NAMED(CL_MEM_HOST_WRITE_ONLY));
  return each;
}

}  // namespace ocltst::fuzz::calls
