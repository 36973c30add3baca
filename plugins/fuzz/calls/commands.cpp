#include "commands.hpp"

#include <fmt/format.h>

#include "bytes.hpp"
#include "program.hpp"

namespace ocltst::fuzz::calls {
namespace {

Statement command(std::string function, Arguments arguments) {
  return {Statement::kCall, "clEnqueue" + std::move(function), std::move(arguments)};
}

Argument blocking_of(const Step& step) {
  return step.blocking ? OCLTST_NAMED(CL_TRUE) : OCLTST_NAMED(CL_FALSE);
}

Argument map_flags_of(HostUse use) {
  switch (use) {
    case HostUse::kRead:
      return OCLTST_NAMED(CL_MAP_READ);
    case HostUse::kWrite:
      return OCLTST_NAMED(CL_MAP_WRITE);
    case HostUse::kReadAndWrite:
      return OCLTST_NAMED(CL_MAP_READ | CL_MAP_WRITE);
    default:
      return OCLTST_NAMED(CL_MAP_WRITE_INVALIDATE_REGION);
  }
}

}  // namespace

Argument Commands::operand(const Side& side) {
  return variable(objects_.memory(side.object), sequence_.is_svm(side) ? side.origin[0] : 0);
}

Statement Commands::transfer(const Step& step, const std::string& host) {
  const bool writes = step.action == Action::kWrite;
  const std::string verb = writes ? "Write" : "Read";
  const Side& device = writes ? step.to : step.from;
  const Side& array = writes ? step.from : step.to;
  const Argument object = operand(device);
  const Argument pointer = variable(host, step.rectangle ? 0 : array.origin[0]);
  if (sequence_.is_svm(device)) {
    return command("SVMMemcpy", {blocking_of(step), writes ? object : pointer, writes ? pointer : object,
                                 number(step.region[0])});
  }
  if (sequence_.is_image(device)) {
    const Type type = sequence_.objects[device.object].type;
    // Each layer of a 1D array is a slice of one row.
    const size_t slice_pitch = type == Type::kImage1dArray    ? array.row_pitch
                               : row_of(type).dimensions == 3 ? array.slice_pitch
                                                              : 0;
    return command(verb + "Image", {object, blocking_of(step), sizes(device.origin), sizes(step.region),
                                    number(array.row_pitch), number(slice_pitch), pointer});
  }
  if (!step.rectangle) {
    return command(verb + "Buffer",
                   {object, blocking_of(step), number(device.origin[0]), number(step.region[0]), pointer});
  }
  return command(verb + "BufferRect",
                 {object, blocking_of(step), sizes(device.origin), sizes(array.origin), sizes(step.region),
                  number(device.row_pitch), number(device.slice_pitch), number(array.row_pitch),
                  number(array.slice_pitch), pointer});
}

Statement Commands::on_device(const Step& step) {
  return step.action == Action::kCopy ? copy(step) : step.action == Action::kFill ? fill(step) : launch(step);
}

Statement Commands::copy(const Step& step) {
  const Argument from = operand(step.from);
  const Argument to = operand(step.to);
  if (sequence_.is_svm(step.to))
    return command("SVMMemcpy", {OCLTST_NAMED(CL_FALSE), to, from, number(step.region[0])});
  const Argument source = sizes(step.from.origin);
  const Argument target = sizes(step.to.origin);
  const Argument region = sizes(step.region);
  if (sequence_.is_image(step.from) && sequence_.is_image(step.to))
    return command("CopyImage", {from, to, source, target, region});
  if (sequence_.is_image(step.from))
    return command("CopyImageToBuffer", {from, to, source, region, number(step.to.origin[0])});
  if (sequence_.is_image(step.to))
    return command("CopyBufferToImage", {from, to, number(step.from.origin[0]), target, region});
  if (!step.rectangle) {
    return command("CopyBuffer", {from, to, number(step.from.origin[0]), number(step.to.origin[0]),
                                  number(step.region[0])});
  }
  return command("CopyBufferRect",
                 {from, to, source, target, region, number(step.from.row_pitch),
                  number(step.from.slice_pitch), number(step.to.row_pitch), number(step.to.slice_pitch)});
}

Statement Commands::fill(const Step& step) {
  const Object& object = sequence_.objects[step.to.object];
  const Argument to = operand(step.to);
  if (object.is_image()) {
    const size_t lane_bytes = formats()[object.format].lane_bytes;
    const Bytes pixel = ramp(object.unit(), step.value);
    std::vector<cl_uint> colour(4);
    for (size_t i = 0; i < pixel.size(); ++i)
      colour[i / lane_bytes] |= cl_uint{pixel[i]} << (i % lane_bytes * 8);
    return command("FillImage", {to, uints(colour), sizes(step.to.origin), sizes(step.region)});
  }
  const Bytes bytes = ramp(step.pattern_size, step.value);
  const Argument pattern =
      data(fmt::format("(cl_uchar[]){{{}}}", fmt::join(bytes, ", ")), bytes.data(), bytes.size());
  if (object.is_svm())
    return command("SVMMemFill", {to, pattern, number(bytes.size()), number(step.region[0])});
  return command("FillBuffer",
                 {to, pattern, number(bytes.size()), number(step.to.origin[0]), number(step.region[0])});
}

Statement Commands::launch(const Step& step) {
  const Argument kernel = variable(objects_.kernel(kernel_of(sequence_, step)));
  size_t index = 0;
  const auto set_uints = [&](const std::vector<size_t>& values) {
    script_.call("clSetKernelArg", {kernel, number(index++), number(values.size() * sizeof(cl_uint)),
                                    uints({values.begin(), values.end()})});
  };
  std::vector<std::string> needs;
  for (const Side& side : {step.to, step.from}) {
    if (side.object == kNone) continue;
    const Object& object = sequence_.objects[side.object];
    needs.push_back(objects_.memory(side.object));
    if (object.is_svm()) {
      script_.call("clSetKernelArgSVMPointer", {kernel, number(index++), operand(side)});
    } else {
      script_.call("clSetKernelArg", {kernel, number(index++), number(sizeof(cl_mem), "sizeof(cl_mem)"),
                                      address_of(needs.back())});
    }
    if (object.is_image())
      set_uints({side.origin[0], side.origin[1], side.origin[2], formats()[object.format].lane_bytes});
    set_uints({object.is_image() ? object.unit() : object.is_svm() ? 0 : side.origin[0]});
  }
  set_uints({step.value});
  // Some drivers compile again for each size of group.
  Statement launch =
      command("NDRangeKernel", {kernel, number(3), null(), sizes(step.region), sizes({1, 1, 1})});
  launch.needs = needs;
  return launch;
}

Statement Commands::migration(const Step& step) {
  const std::string name = objects_.memory(step.to.object);
  const Argument how = step.migration == Migration::kToDevice ? number(0)
                       : step.migration == Migration::kToHost
                           ? OCLTST_NAMED(CL_MIGRATE_MEM_OBJECT_HOST)
                           : OCLTST_NAMED(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED);
  if (sequence_.is_svm(step.to))
    return command("SVMMigrateMem", {number(1), list_of("const void*", {name}), null(), how});
  return command("MigrateMemObjects", {number(1), address_of(name), how});
}

Argument Commands::Map::row(size_t y, size_t z) const {
  Argument start = pointer;
  for (const Argument::Term& term : {Argument::Term{row_pitch, y}, Argument::Term{slice_pitch, z}}) {
    if (term.factor != 0) start.terms.push_back(term);
  }
  return moved_by(start, 0);
}

Commands::Map Commands::map(const Step& step) {
  const Object& object = sequence_.objects[step.to.object];
  const Argument target = operand(step.to);
  const Argument how = map_flags_of(step.use);
  if (object.is_svm()) {
    return {command("SVMMap", {blocking_of(step), how, target, number(step.region[0])}),
            command("SVMUnmap", {target}), target};
  }
  const std::string name = script_.declare("mapped", {"cl_uchar*"});
  Map made{command("MapBuffer",
                   {target, blocking_of(step), how, number(step.to.origin[0]), number(step.region[0])}),
           command("UnmapMemObject", {target, variable(name)}), variable(name)};
  if (object.is_image()) {
    made.row_pitch = script_.declare("row_pitch", {"size_t"});
    made.slice_pitch = script_.declare("slice_pitch", {"size_t"});
    made.map = command("MapImage", {target, blocking_of(step), how, sizes(step.to.origin), sizes(step.region),
                                    address_of(made.row_pitch), address_of(made.slice_pitch)});
    if (object.type == Type::kImage1dArray) made.row_pitch = made.slice_pitch;
  }
  made.map.result = name;
  return made;
}

}  // namespace ocltst::fuzz::calls
