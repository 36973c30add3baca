// Runs one [test].
#include "kernel_case.hpp"

#include <algorithm>

#include <ocltst/sdk/wanted.hpp>

#include "file_test.hpp"

namespace ocltst::kerneltests {
namespace {

uint64_t saturated_sum(uint64_t left, uint64_t right) { return left + std::min(right, UINT64_MAX - left); }

class KernelCase : public FileTest {
 public:
  KernelCase(const ListedFile& listed, const Case& test) : FileTest(listed), test_(test) {}

  void run() override {
    require_room();
    require_group_within(device().getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), "device");
    set_rule(file().rule_of(test_));
    kernel_ = kernel_named(built_program(), file().kernel_of(test_), test_.line);
    require_group_within(kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device()), "kernel");

    step("running " + file().kernel_of(test_));
    require_every_argument();
    for (const auto& [index, argument] : test_.arguments) {
      std::visit([&, &at = index, &given = argument](const auto& form) { pass(at, given, form); },
                 argument.form);
    }
    require_local_memory(kernel_.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device()));
    cl::Event done;
    check_at(test_.line,
             clEnqueueNDRangeKernel(queue()(), kernel_(), test_.dimensions,
                                    test_.offset ? test_.offset->data() : nullptr, test_.global.data(),
                                    test_.local ? test_.local->data() : nullptr, 0, nullptr, &done()),
             "clEnqueueNDRangeKernel");
    // A read need not report that the kernel before it failed.
    check_at(test_.line, clWaitForEvents(1, &done()), "clWaitForEvents");

    bool has_output = false;
    for (const auto& [index, argument] : test_.arguments) {
      if (argument.out) judge(index, argument);
      has_output |= argument.out.has_value();
    }
    if (!has_output) fail_at(test_.line, "the test checked nothing: it has no arg_out");
  }

 private:
  // Before anything is built or laid out, so that a huge size costs no time.
  void require_room() {
    uint64_t largest = 0;
    uint64_t total = 0;
    for (const auto& [index, argument] : test_.arguments) {
      if (const auto* image = std::get_if<InImage>(&argument.form)) require_image(*image, argument);
      const Values& values = argument.either();
      if (values.fill == Values::kNull) {
        require_local_memory(values.size());
      } else {
        largest = std::max(largest, values.size());
        total = saturated_sum(total, values.size());
      }
    }
    // Asking for the host's limit takes longer than most tests do, and every device has this much.
    constexpr uint64_t kSurelyThere = 1 << 20;
    if (total > kSurelyThere) require_memory(largest, total, largest);
  }

  void require_local_memory(uint64_t size) {
    const uint64_t limit = device().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    require(size <= limit, fmt::format("needs {} bytes of local memory, where the limit is {}", size, limit));
  }

  void require_image(const InImage& image, const Argument& argument) {
    require_image_format({image.order, image.channel}, image.type, access(argument));
    const cl::Device& on = device();
    const Sizes limits =
        image.type == CL_MEM_OBJECT_IMAGE2D
            ? Sizes{on.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>(), on.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>(), 1}
            : Sizes{on.getInfo<CL_DEVICE_IMAGE3D_MAX_WIDTH>(), on.getInfo<CL_DEVICE_IMAGE3D_MAX_HEIGHT>(),
                    on.getInfo<CL_DEVICE_IMAGE3D_MAX_DEPTH>()};
    require(
        std::ranges::equal(image.extent, limits, std::less_equal()),
        fmt::format("the image is over the device's limit of {} x {} x {}", limits[0], limits[1], limits[2]));
  }

  void require_group_within(size_t limit, const char* whose) {
    if (!test_.local) return;
    const auto widths = device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    size_t items = 1;
    for (size_t axis = 0; axis < test_.dimensions; ++axis) {
      const size_t width = (*test_.local)[axis];
      require(axis < widths.size() && width <= widths[axis],
              fmt::format("a local_size of {} is over the device's limit in dimension {}", width, axis));
      items *= width;
    }
    require(items <= limit,
            fmt::format("needs {} work-items in a group; the {} takes {}", items, whose, limit));
  }

  void require_every_argument() {
    const cl_uint count = kernel_.getInfo<CL_KERNEL_NUM_ARGS>();
    if (const auto extra = test_.arguments.lower_bound(count); extra != test_.arguments.end()) {
      fail_at(extra->second.either().line,
              fmt::format("there is no argument {}: the kernel has {}, counted from 0", extra->first, count));
    }
    for (cl_uint index = 0; index < count; ++index) {
      if (!test_.arguments.contains(index))
        fail_at(test_.line, fmt::format("argument {} is not given", index));
    }
  }

  static cl_mem_flags access(const Argument& image) {
    if (image.in && image.out) return CL_MEM_READ_WRITE;
    return image.in ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
  }

  Bytes first_contents(const Argument& argument) {
    if (!argument.in) return poison_for(*argument.out);
    return argument.in->fill == Values::kRandom ? random_bytes(argument.in->size()) : laid_out(*argument.in);
  }

  void set(cl_uint index, const Argument& argument, size_t size, const void* value) {
    check_at(argument.either().line, clSetKernelArg(kernel_(), index, size, value),
             fmt::format("clSetKernelArg for argument {}", index));
  }

  void pass(cl_uint index, const Argument& argument, ByValue /*form*/) {
    const bool local = argument.in->fill == Values::kNull;
    set(index, argument, argument.in->size(), local ? nullptr : first_contents(argument).data());
  }

  void pass(cl_uint index, const Argument& argument, InBuffer /*form*/) {
    if (argument.either().fill != Values::kNull) {
      const cl::Buffer& buffer = buffers_[index] = buffer_from(first_contents(argument));
      return set(index, argument, sizeof(cl_mem), &buffer());
    }
    // Local memory or a null pointer, which only the kernel knows. It refuses another size for a pointer.
    const uint64_t size = argument.in->size();
    const cl_int code =
        size > sizeof(cl_mem) ? clSetKernelArg(kernel_(), index, size, nullptr) : CL_INVALID_ARG_SIZE;
    if (code == CL_INVALID_ARG_SIZE) return set(index, argument, sizeof(cl_mem), nullptr);
    check_at(argument.in->line, code, fmt::format("clSetKernelArg for argument {}", index));
  }

  void pass(cl_uint index, const Argument& argument, const InImage& form) {
    const auto [width, height, depth] = form.extent;
    const cl_image_desc description{form.type, width, height, depth};
    const Image& image =
        images_.emplace(index, poisoned_image({form.order, form.channel}, description, access(argument)))
            .first->second;
    const Values& values = argument.either();
    if (const size_t pixel = image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>(); pixel != values.type.size()) {
      fail_at(values.line, fmt::format("a pixel of this format has {} bytes, but {} has {}", pixel,
                                       values.type.name(), values.type.size()));
    }
    write_image(image, first_contents(argument));
    set(index, argument, sizeof(cl_mem), &image());
  }

  void pass(cl_uint index, const Argument& argument, const AsSampler& form) {
    require_images();
    cl_int code = CL_SUCCESS;
    const cl::Sampler& sampler = samplers_.emplace_back(
        clCreateSampler(context()(), form.normalized, form.addressing, form.filter, &code));
    check_at(argument.in->line, code, "clCreateSampler");
    set(index, argument, sizeof(cl_sampler), &sampler());
  }

  void judge(cl_uint index, const Argument& argument) {
    const Values& expected = *argument.out;
    const Bytes actual =
        images_.contains(index) ? read_image(images_[index]) : read(buffers_[index], 0, expected.size());
    const auto differs = difference(actual, expected, !argument.in);
    if (differs.has_value() != test_.expect_failure) {
      if (const auto lane = first_wrong_lane(actual, expected))
        tell_wanted_around(*this, expected.type, &actual[lane->offset], lane->wanted, lane->is_right);
      fail_at(
          expected.line,
          fmt::format("argument {}: {}", index,
                      differs.value_or("it is as written, but expect_test_fail says that it must differ")),
          static_cast<Severity>(test_.severity));
    }
    expect(true);  // The comparison above is the check.
  }

  const Case& test_;
  cl::Kernel kernel_;
  std::map<cl_uint, cl::Buffer> buffers_;
  std::map<cl_uint, Image> images_;
  std::vector<cl::Sampler> samplers_;
};

}  // namespace

std::unique_ptr<Instance> make_subtest(const ListedFile& file, size_t number) {
  if (file.problem || file.contents.cases.empty()) return std::make_unique<FileTest>(file);
  return std::make_unique<KernelCase>(file, file.contents.cases[number]);
}

}  // namespace ocltst::kerneltests
