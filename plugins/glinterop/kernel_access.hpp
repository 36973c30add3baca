#pragma once

#include "interop_test.hpp"

namespace ocltst::glinterop {

// A kernel reads what GL wrote, or GL reads what a kernel wrote. Then again, with the same objects.
class KernelAccess : public InteropTest {
 protected:
  static constexpr struct Access {
    const char* label;
    cl_mem_flags flags;
  } kAccesses[] = {{"read", CL_MEM_READ_ONLY}, {"write", CL_MEM_WRITE_ONLY}};

  void use_twice(const SharedImage& shared, Access access, const GlFormat& format, Extent size) {
    for (const char* use : {"first use", "second use"}) {
      step(use);
      const Texels texels = random_texels(format, size);
      if (access.flags == CL_MEM_READ_ONLY) shared.upload(texels);
      acquire({shared.image});
      if (access.flags == CL_MEM_READ_ONLY) {
        expect_texels(load(shared.image, format, size), texels, use);
      } else {
        store(shared.image, texels);
      }
      release({shared.image});
      expect_texels(shared.read(), texels, fmt::format("in GL after the {}", use));
    }
  }

  // Shares one image of a texture, whose others must stay as they are.
  void use_part(GlTexture& whole, GlPart part, Access access) {
    std::vector<std::pair<GlPart, Texels>> others;
    for (const GlPart other : whole.parts()) {
      if (other == part) continue;
      whole.upload(others.emplace_back(other, random_texels(whole.format(), whole.size(other))).second,
                   other);
    }
    const SharedImage shared{.image = share(whole, part, access.flags),
                             .upload = [&](const Texels& texels) { whole.upload(texels, part); },
                             .read = [&] { return whole.read(part); }};
    use_twice(shared, access, whole.format(), whole.size(part));
    for (const auto& [other, texels] : others)
      expect_texels(whole.read(other), texels, fmt::format("level {} of face {}", other.level, other.face));
  }
};

}  // namespace ocltst::glinterop
