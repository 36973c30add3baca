// OpenCL C, "Samplers" and "Addressing and Filter Modes".
#include <algorithm>
#include <cmath>

#include "image_test.hpp"
#include "sampling.hpp"

namespace ocltst::images {
namespace {

std::vector<SamplerMode> modes_named(std::initializer_list<std::string_view> labels) {
  const auto all = sampler_modes();
  std::vector<SamplerMode> modes;
  for (const std::string_view label : labels)
    modes.push_back(*std::ranges::find(all, label, &SamplerMode::label));
  return modes;
}

constexpr ImageType kSampledTypes[] = {k1d, k1dArray, k2d, k2dArray, k3d};

class SamplerTest : public ImageTest {
 protected:
  void require_mode(const SamplerMode& mode, const Format& format) {
    if (mode.addressing == CL_ADDRESS_MIRRORED_REPEAT) require_version(1, 1);
    require(
        mode.filter == CL_FILTER_NEAREST || format.encoding() != Encoding::kFloat || !is_embedded_profile(),
        "the embedded profile does not filter floating-point images");
  }

  cl::Sampler create_sampler(const SamplerMode& mode) {
    return cl::Sampler(
        OCLTST_CREATE(clCreateSampler, context()(), mode.normalised, mode.addressing, mode.filter));
  }

  void sample_and_check(const Picture& source, const SamplerMode& mode, const cl::Sampler& sampler) {
    cl::Kernel reader = image_kernel(source, "sample_at_floats");
    reader.setArg(5, sampler);
    check_reader(reader, source, mode);
  }

  void check_reader(const cl::Kernel& reader, const Picture& source, const SamplerMode& mode) {
    const auto points = sample_points(source, mode, false, rng());
    expect_samples(source, mode, points, run_reader(reader, source, buffer_from(points), points.size()));
  }

  void expect_samples(const Picture& source, const SamplerMode& mode, const std::vector<cl_float4>& points,
                      const std::vector<Colour>& colours) {
    const Format& format = source.format;
    const bool embedded = is_embedded_profile();
    for (size_t i = 0; i < points.size(); ++i) {
      const Sample expected = sample(source, mode, points[i]);
      const auto is_right = [&](const Colour& colour) {
        return mode.is_exact() || format.is_integer() ? is_read_as(format, expected.colour, colour, embedded)
                                                      : follows_formula(expected, colour);
      };
      if (is_right(colours[i])) continue;
      blame_missing_alpha(format, expected.colour, colours[i],
                          format.is_integer() ? "alpha of a format without one" : "alpha of the border");
      tell_wanted_colour(format, i, expected.colour, is_right);
      fail(fmt::format("{} at ({}, {}, {}) of {} pixels: expected {}, got {}", mode.label, points[i].s[0],
                       points[i].s[1], points[i].s[2], place_text(source.extent),
                       colour_text(format, expected.colour), colour_text(format, colours[i])));
    }
    expect(!points.empty(), "some point was compared");
  }

 private:
  // The formula is binding, but its precision is not defined. So this allows what weights of 4 bits and
  // arithmetic of 6 would do, which leaves only wrong pixels and wrong weights.
  static bool follows_formula(const Sample& expected, const Colour& actual) {
    for (size_t i = 0; i < actual.size(); ++i) {
      const double allowed = expected.spread[i] / 16 + std::max(1.0, std::abs(expected.colour[i])) / 64;
      if (std::isnan(actual[i]) || std::abs(actual[i] - expected.colour[i]) > allowed) return false;
    }
    return true;
  }
};

std::vector<Format> filterable_formats() {
  std::vector<Format> formats = Format::all();
  std::erase_if(formats, [](const Format& format) { return format.is_integer(); });
  return formats;
}

// Every mode on every type. One sampler serves two images.
class SampleImage : public SamplerTest {
  Axis<ImageType> type{this, "type", kSampledTypes};
  Axis<Format> format{this, "format", formats_named({"rgba8", "rgba32f"})};
  Axis<SamplerMode> mode{this, "mode", sampler_modes()};
  Block integers{this, format.with(formats_named({"rgba16i", "rgba32ui"})), mode.with(nearest_modes())};

  static std::vector<SamplerMode> nearest_modes() {
    auto modes = sampler_modes();
    std::erase_if(modes, [](const SamplerMode& each) { return each.filter != CL_FILTER_NEAREST; });
    return modes;
  }

  void run() override {
    require_mode(*mode, *format);
    const Picture& source = picture(*type, *format, type->reduced({19, 7, 5}, 1));
    const cl::Sampler sampler = create_sampler(*mode);
    sample_and_check(source, *mode, sampler);
    sample_and_check(picture(*type, *format, type->reduced({4, 2, 2}, 1)), *mode, sampler);
  }
};
OCLTST_TEST(SampleImage, .rule =
                             "OpenCL C, sections 8.2 and 8.4: a sampler's coordinates, addressing mode and "
                             "filter choose and weigh pixels by the given formulas. An array's layer is its "
                             "coordinate rounded, and is never normalised.");

class SampleFormat : public SamplerTest {
  Axis<ImageType> type{this, "type", {k2d}};
  Axis<Format> format{this, "format", Format::all()};
  Axis<SamplerMode> mode{this, "mode", modes_named({"nearest_border"})};
  Block filtered{this, format.with(filterable_formats()), mode.with(modes_named({"linear_border"}))};
  Block other_types{this, type.with({k1d, k1dArray, k2dArray, k3d}),
                    format.with(formats_named({"r8", "a8", "r16ui"}))};

  void run() override {
    require_mode(*mode, *format);
    const Picture& source = picture(*type, *format, type->reduced({19, 7, 5}, 1));
    sample_and_check(source, *mode, create_sampler(*mode));
  }
};
OCLTST_TEST(SampleFormat, .rule =
                              "OpenCL C, sections 6.15.15.1.1 and 8.2: the border colour is (0, 0, 0, 0), or "
                              "(0, 0, 0, 1) for the channel orders CL_R, CL_RG, CL_RGB and CL_LUMINANCE. A "
                              "linear filter weighs the pixels' converted colours.");

// Integer coordinates take only the exact modes.
class SampleAtIntegers : public SamplerTest {
  Axis<ImageType> type{this, "type", kSampledTypes};
  Axis<Format> format{this, "format", formats_named({"r8", "rgba32f", "rgba16i", "rgba32ui"})};
  Axis<SamplerMode> mode{this, "mode", modes_named({"nearest_none", "nearest_edge", "nearest_border"})};

  void run() override {
    const Picture& source = picture(*type, *format, type->reduced({19, 7, 5}, 1));
    const auto points = sample_points(source, *mode, true, rng());
    std::vector<cl_int4> places(points.size());
    for (size_t i = 0; i < points.size(); ++i) std::ranges::copy(points[i].s, places[i].s);
    const cl::Sampler sampler = create_sampler(*mode);
    cl::Kernel reader = image_kernel(source, "sample_at_ints");
    reader.setArg(5, sampler);

    expect_samples(source, *mode, points, run_reader(reader, source, buffer_from(places), places.size()));
  }
};
OCLTST_TEST(SampleAtIntegers, .rule =
                                  "OpenCL C, sections 6.15.15.1.1 and 8.2: an integer coordinate reads that "
                                  "pixel, or outside the image the edge or the border colour. That is (0, 0, "
                                  "0, 0), or (0, 0, 0, 1) for CL_R, CL_RG, CL_RGB and CL_LUMINANCE.");

// In the order of declared_sampler.cl.
std::vector<SamplerMode> declared_modes() {
  return modes_named({"nearest_none", "nearest_border", "linear_edge", "normalised_linear_border",
                      "normalised_linear_repeat", "normalised_nearest_mirror"});
}

class SamplerInProgram : public SamplerTest {
  Axis<SamplerMode> mode{this, "mode", declared_modes()};

  void run() override {
    require_version(1, 1);
    const Picture& source = picture(k2d, Format::named("rgba8"), kOddSize.of(k2d));
    const auto modes = declared_modes();
    cl::Kernel reader = image_kernel(source, mode->normalised ? "sample_normalised" : "sample_unnormalised",
                                     "declared_sampler.cl");
    reader.setArg<cl_int>(5,
                          (std::ranges::find(modes, mode->label, &SamplerMode::label) - modes.begin()) % 3);
    check_reader(reader, source, *mode);
  }
};
OCLTST_TEST(SamplerInProgram, .rule =
                                  "OpenCL C, section 6.15.15.1: a sampler that a program declares acts as "
                                  "one that the host made, also among others in one kernel.");

// One kernel is given each sampler in turn, so a driver that compiles the sampler into it must notice.
class SamplerChange : public SamplerTest {
  void run() override {
    require_version(1, 1);
    const Picture& source = picture(k2d, Format::named("rgba8"), kOddSize.of(k2d));
    cl::Kernel reader = image_kernel(source, "sample_at_floats");
    for (const SamplerMode& mode : declared_modes()) {
      reader.setArg(5, hold(create_sampler(mode)));
      check_reader(reader, source, mode);
    }
  }
};
OCLTST_TEST(
    SamplerChange,
    .rule =
        "OpenCL API, section 5.9.2: a launch uses the sampler that was last set as the kernel's argument.");

class SamplerObject : public SamplerTest {
  Axis<bool> properties{this, "call", {{"arguments", false}, {"properties", true}}};
  Axis<SamplerMode> mode{this, "mode", sampler_modes()};
  Block defaults{this, properties.with({{"properties", true}}),
                 mode.with({SamplerMode{"defaults", true, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST}})};

  void run() override {
    require_images();
    require_mode(*mode, Format::all()[0]);
    const cl::Sampler sampler = *properties ? from_properties() : create_sampler(*mode);

    expect_equal(sampler.getInfo<CL_SAMPLER_NORMALIZED_COORDS>(), mode->normalised ? CL_TRUE : CL_FALSE,
                 "CL_SAMPLER_NORMALIZED_COORDS");
    expect_constant("addressing_mode", sampler.getInfo<CL_SAMPLER_ADDRESSING_MODE>(), mode->addressing,
                    "CL_SAMPLER_ADDRESSING_MODE");
    expect_constant("filter_mode", sampler.getInfo<CL_SAMPLER_FILTER_MODE>(), mode->filter,
                    "CL_SAMPLER_FILTER_MODE");
    expect_equal(sampler.getInfo<CL_SAMPLER_CONTEXT>()(), context()(), "CL_SAMPLER_CONTEXT");
  }

  cl::Sampler from_properties() {
    require_version(2, 0);
    const cl_sampler_properties list[] = {CL_SAMPLER_FILTER_MODE,
                                          mode->filter,
                                          CL_SAMPLER_NORMALIZED_COORDS,
                                          mode->normalised,
                                          CL_SAMPLER_ADDRESSING_MODE,
                                          mode->addressing,
                                          0};
    return cl::Sampler(OCLTST_CREATE(clCreateSamplerWithProperties, context()(),
                                     mode->label == "defaults" ? nullptr : list));
  }
};
OCLTST_TEST(SamplerObject,
            .rule =
                "OpenCL API, sections 5.7.1 and 5.7.2: a sampler has the state that it was made with, and "
                "tells it. With NULL for its properties it has the defaults.",
            .severity = Severity::kMinor);

}  // namespace
}  // namespace ocltst::images
