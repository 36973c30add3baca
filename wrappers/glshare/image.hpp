#pragma once

#include <array>

#include "formats.hpp"
#include "gl_object.hpp"

namespace ocltst::glshare {

// The CL half of every object whose mirror is an image.
class GlImage : public GlObject {
 public:
  // `region` is as clEnqueueReadImage takes it.
  GlImage(const GlIdentity& gl_identity, cl_mem_object_type type, const Format& format,
          const std::array<size_t, 3>& region)
      : GlObject(gl_identity), format_(format), region_(region), type_(type) {}

  size_t size() const override { return region_[0] * region_[1] * region_[2] * format_.texel_size; }
  std::optional<cl_image_format> depth_stencil_format() const override { return format_.shown; }

  cl_mem create_mirror(const cl_icd_dispatch& driver, cl_context context, cl_mem_flags flags) const override;
  cl_int read_cl(const cl_icd_dispatch& driver, const Command& command, std::byte* bytes) const override;
  cl_int write_cl(const cl_icd_dispatch& driver, const Command& command,
                  const std::byte* bytes) const override;

 protected:
  const Format format_;
  const std::array<size_t, 3> region_;

 private:
  cl_mem_object_type type_;
};

}  // namespace ocltst::glshare
