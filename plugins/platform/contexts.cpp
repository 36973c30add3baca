// "Contexts" and "Command-Queues"
#include <algorithm>

#include "subject.hpp"

namespace survey {
namespace {

using Properties = std::vector<cl_context_properties>;

Properties properties_of(const Subject& p) {
  return {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(p.platform), 0};
}

void check_queue(const Subject& d, const cl::Context& context, bool with_properties) {
  ocltst::Test& test = d.test;
  cl::CommandQueue queue(
      with_properties ? test.OCLTST_CREATE(clCreateCommandQueueWithProperties, context(), d.device, nullptr)
                      : test.OCLTST_CREATE(clCreateCommandQueue, context(), d.device, 0));
  test.expect_equal(queue.getInfo<CL_QUEUE_CONTEXT>()(), context(), d.about("the queue's context"));
  test.expect_equal(queue.getInfo<CL_QUEUE_DEVICE>()(), d.device, d.about("the queue's device"));
  test.expect_equal(queue.getInfo<CL_QUEUE_PROPERTIES>(), 0, d.about("the queue's properties"));
  queue.finish();
  test.OCLTST_CHECK(clReleaseCommandQueue(std::exchange(queue(), nullptr)));
}

// Makes a queue on each device that the context reports, and releases everything. Gives those devices.
std::vector<cl_device_id> use_and_release(const Subject& p, cl::Context context) {
  ocltst::Test& test = p.test;
  std::vector<cl_device_id> devices;
  context.getInfo(CL_CONTEXT_DEVICES, &devices);
  p.expect(!devices.empty(), "the context has a device");
  if (p.version() >= 11) {
    test.expect_equal(context.getInfo<CL_CONTEXT_NUM_DEVICES>(), devices.size(),
                      p.about("CL_CONTEXT_NUM_DEVICES"));
  }
  test.expect_equal(context.getInfo<CL_CONTEXT_PROPERTIES>(), properties_of(p),
                    p.about("CL_CONTEXT_PROPERTIES"));
  for (cl_device_id one : devices) {
    const Subject d = p.with(one);
    check_queue(d, context, false);
    if (d.version() >= 20) check_queue(d, context, true);
  }
  test.OCLTST_CHECK(clReleaseContext(std::exchange(context(), nullptr)));
  return devices;
}

std::vector<cl_device_id> available(const Subject& p, std::vector<cl_device_id> devices) {
  std::erase_if(devices, [&](cl_device_id one) { return !p.with(one).flag(QUERY(CL_DEVICE_AVAILABLE)); });
  return devices;
}

// The context may have only some of the devices that clGetDeviceIDs gives for the type.
void check_type(const Subject& p, cl_device_type type) {
  const auto listed = p.devices(type);
  const bool is_kind = type != CL_DEVICE_TYPE_ALL && type != CL_DEVICE_TYPE_DEFAULT;
  for (cl_device_id one : is_kind ? listed : std::vector<cl_device_id>()) {
    p.expect(p.with(one).get<cl_device_type>(QUERY(CL_DEVICE_TYPE)) & type,
             "a device has the type that found it");
  }

  cl_int code = CL_SUCCESS;
  cl::Context context(clCreateContextFromType(properties_of(p).data(), type, nullptr, nullptr, &code));

  if (available(p, listed).empty()) {
    p.test.expect_error(code, {CL_DEVICE_NOT_FOUND, CL_DEVICE_NOT_AVAILABLE},
                        p.about("a context of an absent type"));
    p.test.expect_equal(context(), nullptr, p.about("the result of a call that fails"));
    return;
  }
  p.test.check(code, p.about("clCreateContextFromType"));
  for (cl_device_id one : use_and_release(p, std::move(context))) {
    p.expect(std::ranges::count(listed, one) == 1, "the context's devices are among those of its type");
  }
}

void check_list(const Subject& p, const std::vector<cl_device_id>& devices) {
  if (devices.empty()) return;
  const auto reported =
      use_and_release(p, cl::Context(p.test.OCLTST_CREATE(clCreateContext, properties_of(p).data(),
                                                          devices.size(), devices.data(), nullptr, nullptr)));
  const std::set<cl_device_id> unique(devices.begin(), devices.end());
  p.expect(
      std::ranges::is_permutation(reported, unique),
      fmt::format("the context's {} devices are the {} that it was made of", reported.size(), unique.size()));
}

Rule of_type(const char* label, int since, cl_device_type type) {
  return {label, since,
          in_section("4.4",
                     "clCreateContextFromType gives a context of devices that clGetDeviceIDs lists for the "
                     "type. If there is none it returns NULL, with CL_DEVICE_NOT_FOUND"),
          [type](const Subject& p) { check_type(p, type); }};
}

}  // namespace

std::vector<Rule> context_rules() {
  return {
      of_type("all_types", 10, CL_DEVICE_TYPE_ALL),
      of_type("default", 10, CL_DEVICE_TYPE_DEFAULT),
      of_type("cpu", 10, CL_DEVICE_TYPE_CPU),
      of_type("gpu", 10, CL_DEVICE_TYPE_GPU),
      of_type("accelerator", 10, CL_DEVICE_TYPE_ACCELERATOR),
      of_type("custom", 12, CL_DEVICE_TYPE_CUSTOM),
      {"each_device", 10,
       in_section("4.4",
                  "a context can be made of any available device, tells its devices and properties, and "
                  "takes queues"),
       [](const Subject& p) {
         for (cl_device_id one : available(p, p.devices())) check_list(p, {one});
       }},
      {"all_devices", 10,
       in_section("4.4",
                  "a context can be made of all a platform's available devices, tells its devices and "
                  "properties, and takes queues"),
       [](const Subject& p) { check_list(p, available(p, p.devices())); }},
      // By a footnote.
      {"device_twice", 10, in_section("4.4", "clCreateContext ignores a device that is given twice"),
       [](const Subject& p) {
         for (cl_device_id one : available(p, p.devices())) check_list(p, {one, one});
       }},
  };
}

}  // namespace survey
