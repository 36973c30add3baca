// Treats a layer as Khronos's loader does since May 2026, twice over, and leaks an event through it each
// time.
#include <dlfcn.h>

#include <ocltst/api/layer.hpp>

int main(int argc, char** argv) {
  ocltst::api::DispatchTable driver{};
  driver.clCreateUserEvent = [](cl_context, cl_int*) {
    static int events[2];
    static int made = 0;
    return reinterpret_cast<cl_event>(&events[made++]);
  };
  for (int round = 0; argc == 2 && round < 2; ++round) {
    void* layer = dlopen(argv[1], RTLD_NOW);
    const auto init =
        reinterpret_cast<decltype(&clInitLayerWithProperties)>(dlsym(layer, "clInitLayerWithProperties"));
    const auto deinit = reinterpret_cast<decltype(&clDeinitLayer)>(dlsym(layer, "clDeinitLayer"));
    cl_uint count = 0;
    const cl_icd_dispatch* table = nullptr;
    if (!init || !deinit || init(ocltst::api::slot_count, &driver, &count, &table, nullptr) != CL_SUCCESS)
      return 3;
    table->clCreateUserEvent(nullptr, nullptr);
    deinit();
    std::fputs("closed\n", stderr);
    dlclose(layer);
  }
}
