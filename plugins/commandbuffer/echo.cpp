#include "echo.hpp"

#include <algorithm>

namespace ocltst::commandbuffer {
namespace {

// As in commands.cl.
constexpr Triple kPlaces{32, 8, 8};
enum : cl_uint {
  kScalarAt = 1,
  kVectorAt,
  kStructAt,
  kBufferAt,
  kConstantAt,
  kOptionalAt,
  kSvmAt,
  kLinkAt,
  kLengthAt,
  kFirstLocalAt,
  kSecondLocalAt,
  kImageAt,
  kSamplerAt,
};

}  // namespace

void EchoTest::include_parameter(std::string_view label) {
  if (label != "image" && label != "sampler") return;
  require_images();
  echo_name_ = fmt::format("echo_{}", label);
}

EchoArguments EchoTest::arguments(bool second) {
  const auto words = random_values<cl_uint>(6, 1, 0x7fffffff);
  const auto buffer_of = [&](cl_uint word) {
    return hold(buffer_from(std::vector{word}, CL_MEM_READ_ONLY))();
  };
  const cl_uint length = second ? 256 : 1;
  EchoArguments made{
      {"scalar", held_setting(kScalarAt, words[0]), words[0]},
      {"vector", held_setting(kVectorAt, cl_uint4{{0, 0, 0, words[1]}}), words[1]},
      {"struct", held_setting(kStructAt, std::array<cl_uint, 3>{0, 0, words[2]}), words[2]},
      {"buffer", held_setting(kBufferAt, buffer_of(words[3])), words[3]},
      {"constant", held_setting(kConstantAt, buffer_of(words[4])), words[4]},
      {"null_buffer", held_setting(kOptionalAt, second ? nullptr : buffer_of(words[5])),
       second ? 0 : words[5]},
      {"local", held_setting(kLengthAt, length), length},
      {"local", {kFirstLocalAt, length * kWord, nullptr}, length},
      {"local", {kSecondLocalAt, length * kWord, nullptr}, 2 * length},
  };
  add_svm(made);
  if (echo_name_ != "echo") add_image(made, second);
  return made;
}

void EchoTest::add_svm(EchoArguments& to) {
  if (!has_svm()) {
    for (const cl_uint index : {kSvmAt, kLinkAt}) to.push_back({"", held_setting(index, cl_mem{}), 0});
    return;
  }
  const auto words = random_values<cl_uint>(2);
  const auto svm_of = [&](const cl_uint& word) {
    void* svm = allocate_svm(kWord).get();
    OCLTST_CHECK(clEnqueueSVMMemcpy(queue()(), CL_TRUE, svm, &word, kWord, 0, nullptr, nullptr));
    return svm;
  };
  to.push_back({"svm", {kSvmAt, 0, svm_of(words[0])}, words[0], true});
  void* const target = svm_of(words[1]);
  const cl::Buffer& link = hold(buffer_from(std::vector{reinterpret_cast<uintptr_t>(target)}));
  to.push_back({"indirect", held_setting(kLinkAt, link()), words[1], false, target});
}

void EchoTest::add_image(EchoArguments& to, bool second) {
  const cl_uint red = rng().between(1, 127) + (second ? 128 : 0);
  const Image& image = hold(poisoned_image({CL_RGBA, CL_UNSIGNED_INT8}, {CL_MEM_OBJECT_IMAGE2D, 1, 1}));
  write_image(image, Bytes(kWord, red));
  to.push_back({"image", held_setting(kImageAt, image()), red});
  if (echo_name_ != "echo_sampler") return;
  cl::Sampler& sampler = hold(cl::Sampler());
  sampler() = OCLTST_CREATE(clCreateSampler, context()(), CL_FALSE,
                            second ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  to.push_back({"sampler", held_setting(kSamplerAt, sampler()), second});
}

EchoArguments EchoTest::only(const EchoArguments& from, std::string_view label) {
  EchoArguments found = from;
  std::erase_if(found, [&](const Argument& argument) { return argument.label != label; });
  require(!found.empty(), fmt::format("the device has no {} arguments", label));
  return found;
}

EchoArguments EchoTest::with(EchoArguments from, const EchoArguments& by, std::string_view label) {
  std::erase_if(from, [&](const Argument& argument) { return argument.label == label; });
  for (const Argument& argument : only(by, label)) from.push_back(argument);
  return from;
}

const Buffer<cl_uint>& EchoTest::new_output() {
  return hold(poisoned_buffer<cl_uint>(kPlaces[0] * kPlaces[1] * kPlaces[2]));
}

void EchoTest::poison(const Buffer<cl_uint>& out) {
  write(out, poisoned<cl_uint>(out.count()));
  queue().finish();
}

void EchoTest::set(const cl::Kernel& echo, const EchoArguments& given) {
  for (const Argument& argument : given) {
    const auto [index, size, value] = argument.setting;
    if (argument.is_svm) {
      OCLTST_CHECK(clSetKernelArgSVMPointer(echo(), index, value));
    } else {
      OCLTST_CHECK(clSetKernelArg(echo(), index, size, value));
    }
    if (argument.indirect != nullptr)
      OCLTST_CHECK(
          clSetKernelExecInfo(echo(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void*), &argument.indirect));
  }
}

void EchoTest::set(cl::Kernel& echo, const Buffer<cl_uint>& out, const EchoArguments& given) {
  set_arguments(echo, out);
  set(echo, given);
}

CommandHandle EchoTest::record_echo(const Recording& recording, const cl::Kernel& echo,
                                    const Properties& properties) {
  const size_t one = 1;
  CommandHandle handle = nullptr;
  api.launch.checked({.buffer = recording.handle,
                      .properties = data_or_null(properties),
                      .command = recording.is_mutable ? &handle : nullptr},
                     echo(), 1, nullptr, &one, &one);
  return handle;
}

void EchoTest::expect_echo(const Buffer<cl_uint>& out, const EchoArguments& expected, std::string_view when,
                           Where where) {
  const auto echoed = read(out);
  for (const Argument& argument : expected) {
    const cl_uint index = argument.setting.index;
    expect_equal(echoed[index], argument.echo,
                 fmt::format("what the kernel made of argument {} ({}) {}", index, argument.label, when),
                 where);
  }
  poison(out);
}

CommandHandle EchoTest::record_place(const Recording& recording, const Range& range,
                                     const Properties& properties) {
  place_kernel = hold(kernel("commands.cl", "place"));
  const auto limits = device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  require(largest_group(place_kernel) >= 16 && std::ranges::min(limits) >= 4,
          "the work-groups are too small");
  places_ = &new_output();
  set_arguments(place_kernel, *places_);
  CommandHandle handle = nullptr;
  api.launch.checked({.buffer = recording.handle,
                      .properties = data_or_null(properties),
                      .command = recording.is_mutable ? &handle : nullptr},
                     place_kernel(), range.dimensions,
                     range.offset == Triple{} ? nullptr : range.offset.data(), range.global.data(),
                     range.local[0] == 0 ? nullptr : range.local.data());
  return handle;
}

void EchoTest::expect_places(const Range& range, std::string_view when, Where where) {
  auto actual = read(*places_);
  auto expected = poisoned<cl_uint>(actual.size());
  const auto [x, y, z] = range.local;
  for (size_t i = 0; i < expected.size(); ++i) {
    const Triple id{i % kPlaces[0], i / kPlaces[0] % kPlaces[1], i / kPlaces[0] / kPlaces[1]};
    bool is_inside = true;
    for (size_t d = 0; d < id.size(); ++d) is_inside &= id[d] - range.offset[d] < range.global[d];
    if (!is_inside) continue;
    expected[i] = range.dimensions;
    if (x != 0) expected[i] |= x << 8 | y << 16 | z << 24;
    if (x == 0) actual[i] &= 0xff;
  }
  expect_equal(actual, expected, fmt::format("each work-item's dimensions and local sizes {}", when), where);
  poison(*places_);
}

}  // namespace ocltst::commandbuffer
