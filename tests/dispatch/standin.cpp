// A part of the driver that offers two functions which PoCL lacks: one with a slot, and a vendor's.
#include <ocltst/api/wrapper.hpp>

namespace {

using namespace ocltst::api;

cl_int add(cl_int left, cl_int right, cl_int* sum) {
  *sum = left + right;
  return CL_SUCCESS;
}

class StandIn : public Wrapper {
 public:
  explicit StandIn(Settings& /*settings*/) : Wrapper(Role::part_of_driver) {
    replace<&StandIn::unload_compiler>(&cl_icd_dispatch::clUnloadCompiler);
    offer(&cl_icd_dispatch::clGetGLObjectInfo, [](cl_mem, cl_gl_object_type*, cl_GLuint*) { return -42; });
    replace(&cl_icd_dispatch::clGetExtensionFunctionAddressForPlatform, [](cl_platform_id, const char* name) {
      return std::string_view(name) == "clAddACME" ? reinterpret_cast<void*>(add) : nullptr;
    });
  }

 private:
  cl_int unload_compiler() {
    note(NoteKind::record, "unload " + std::to_string(++unloads_));
    return next().clUnloadCompiler();
  }

  int unloads_ = 0;
};

}  // namespace

OCLTST_WRAPPER("standin", StandIn);
