#include <CL/cl_ext.h>

#include <cstring>

#include <ocltst/api/host_rows.hpp>
#include <ocltst/api/versions.hpp>
#include <ocltst/common/range_map.hpp>
#include <ocltst/support/sandbox.hpp>

namespace ocltst::api {
namespace {

using ::testing::HasSubstr;

cl_version listed_command_buffers;

cl_icd_dispatch driver_with_command_buffers() {
  cl_icd_dispatch driver{};
  driver.clGetDeviceIDs = [](cl_platform_id, cl_device_type, cl_uint, cl_device_id*, cl_uint* count) {
    if (count) *count = 1;
    return CL_SUCCESS;
  };
  driver.clGetDeviceInfo = [](cl_device_id, cl_device_info, size_t, void* value, size_t* size) {
    const cl_name_version entry{listed_command_buffers, "cl_khr_command_buffer"};
    if (value) std::memcpy(value, &entry, sizeof entry);
    if (size) *size = sizeof entry;
    return CL_SUCCESS;
  };
  return driver;
}

using CompareApi = testing::Sandbox;

}  // namespace

TEST(Effects, EveryBuiltInRowGivesItsOwnAndAgreesWithItsName) {
  for (const Function& function : functions()) {
    SCOPED_TRACE(function.name);
    EXPECT_TRUE(function.signature.ends_with('}'));
    EXPECT_EQ(function.does(Effect::enqueues), function.name.starts_with("clEnqueue"));
    EXPECT_EQ(function.does(Effect::records), function.name.starts_with("clCommand"));
    EXPECT_EQ(function.does(Effect::sets_argument), function.name.starts_with("clSetKernelArg"));
    EXPECT_FALSE(function.result.type == Type::mem && function.result.group.empty());
    for (const Parameter& parameter : function.parameters) {
      const bool has_row = parameter.type == Type::callback || parameter.type == Type::structure ||
                           parameter.type == Type::structure_pointer;
      EXPECT_TRUE(!has_row || row_of(parameter)) << parameter.name;
    }
  }
}

TEST(Effects, SayWhichBytesACommandTouches) {
  const Function& copy = *find_function("clCommandCopyBufferKHR");
  const Access& source = *copy.access_to(*copy.position_of("src_buffer"));
  const Access& target = *copy.access_to(*copy.position_of("dst_buffer"));
  EXPECT_TRUE(source.reads && !source.writes && target.writes && !target.reads);
  EXPECT_EQ(target.at, copy.position_of("dst_offset"));
  EXPECT_EQ(copy.position_of(Part::sync_list), copy.position_of("sync_point_wait_list"));

  const Function row = parse_row(
      "f(size from[3], size box[3], size stride, out host to) -> status"
      " {writes(to at=from size=box row_pitch=stride)}");
  const size_t from[] = {1, 2, 0};
  const size_t box[] = {4, 3, 1};
  const Call call{row, nullptr, {reinterpret_cast<Word>(from), reinterpret_cast<Word>(box), 10, 0}};
  const HostRows rows = host_rows(call, {});
  EXPECT_EQ(rows.offset, 21U);
  EXPECT_EQ(rows.span(), 24U);
}

TEST(Effects, ARowWithNoneGetsThoseThatItImplies) {
  const Function zero =
      parse_row("clEnqueueZeroACME(queue q, uint n, mem buffers[n], EVENTS) -> status; -9000");
  EXPECT_TRUE(zero.does(Effect::enqueues));
  EXPECT_TRUE(zero.access_to(2)->writes);
  EXPECT_TRUE(parse_row("clRunACME(queue q, kernel k, new event e) -> status").does(Effect::launches));
  EXPECT_TRUE(parse_row("clGetHeatACME(device d, out uint heat) -> status").does(Effect::queries));
  EXPECT_EQ(parse_row("clSetKernelArgACME(kernel k, uint i, svm p) -> status").position_of(Part::value), 2U);
  EXPECT_EQ(parse_row("clMakeImageACME(context c, errcode) -> new mem").result.group, "image");
  EXPECT_TRUE(parse_row("clUnmapACME(mem m, mapped p) -> status").does(Effect::unmaps));
  EXPECT_TRUE(
      parse_row("clOnEndACME(mem m, callback:mem f, user_data d) -> status").does(Effect::on_destruction));
  EXPECT_FALSE(parse_row("clEnqueueACME(queue q, EVENTS) -> status {}").is_command());
}

TEST(Effects, BadOnesNameTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"f(queue q) -> status {enqueus}", "nearest: enqueues"},
      {"f(mem m) -> status {enqueues}", "'enqueues' needs a parameter as its queue"},
      {"f(mem m) -> status {reads(n)}", "'n' is not a parameter"},
      {"f(mem m) -> status {reads(m}", "has no ')'"},
      {"f(uint m) -> status {reads(m)}", "'m' has the wrong type for reads"},
      {"f(mem m, string s) -> status {reads(m size=s)}", "'s' has the wrong type for size"},
      {"f(uint n) -> status {name=n}", "'n' has the wrong type for name"},
      {"f() -> status {builds}", "needs a handle as its first parameter"},
      {"f() -> status {before=1.2}", "EXTENSION:MAJOR.MINOR.PATCH"},
      {"f() -> status {queries; INVALID_VALUE}", "must end with '}'"},
      {"struct s()", "needs a member"},
  };
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { parse_row(bad.first); },
                ::testing::ThrowsMessage<std::runtime_error>(HasSubstr(bad.second)));
  }
}

TEST(Effects, StructsAreLaidOutAsInC) {
  const Function& image = *row_of({.type = Type::image_desc});
  EXPECT_EQ(image.struct_size, sizeof(cl_image_desc));
  const cl_image_desc given{.image_width = 7, .num_samples = 4};
  const Call members = members_of(image, &given);
  EXPECT_EQ(members.arguments[*image.position_of("image_width")], 7U);
  EXPECT_EQ(members.arguments[*image.position_of("num_samples")], 4U);
  EXPECT_EQ(row_of({.type = Type::structure, .group = "mutable_dispatch_arg_khr"})->struct_size,
            sizeof(cl_mutable_dispatch_arg_khr));
}

TEST(Versions, TheDriverDecides) {
  const Function& fill = *find_function("clCommandFillBufferKHR");
  listed_command_buffers = CL_MAKE_VERSION(0, 9, 4);
  EXPECT_EQ(version_for(fill, nullptr, driver_with_command_buffers()).parameters.size(), 11U);
  listed_command_buffers = CL_MAKE_VERSION(0, 9, 5);
  EXPECT_EQ(version_for(fill, nullptr, driver_with_command_buffers()).parameters.size(), 12U);
}

TEST(Versions, AStoredRowIsMatchedByShape) {
  EXPECT_EQ(find_same_shape(parse_row("clFinish(queue other_name) -> status")), find_function("clFinish"));
  EXPECT_EQ(find_same_shape(parse_row("clFinish(mem queue) -> status")), nullptr);
  const Function* earlier = find_same_shape(
      parse_row("clCommandFillBufferKHR(pointer b, queue q, mem m, bytes p[n], size n, size at, size size, "
                "uint count, uint list[count], out uint point, out pointer command) -> status"));
  ASSERT_NE(earlier, nullptr);
  EXPECT_TRUE(earlier->does(Effect::records));
}

TEST(RangeMap, FindsWhatOverlapsAndReplacesIt) {
  common::RangeMap<char> ranges;
  ranges.assign(100, 10, 'a');
  ranges.assign(120, 10, 'b');
  EXPECT_EQ(ranges.find(109)->value, 'a');
  EXPECT_EQ(ranges.find(110, 10), nullptr);
  EXPECT_EQ(ranges.find(110, 11)->value, 'b');
  EXPECT_EQ(ranges.find(125, UINT64_MAX)->value, 'b');
  ranges.assign(105, 16, 'c');
  EXPECT_EQ(ranges.find(100), nullptr);
  EXPECT_EQ(std::ranges::distance(ranges.all()), 1);
}

TEST_F(CompareApi, NamesWhatDiffersFromARegistry) {
  const auto command = [](const std::string& name, const std::string& parameters) {
    return "<command><proto><type>cl_int</type> <name>" + name + "</name></proto>" + parameters +
           "</command>";
  };
  const std::string queue = "<param><type>cl_command_queue</type> <name>q</name></param>";
  const std::string head =
      "<registry><types><type>typedef struct <type>_q</type>* <name>cl_command_queue</name>;</type></types>";
  write("same.xml", head + "<commands>" + command("clFinish", queue) + "</commands></registry>");
  write("other.xml", head + "<enums><enum name='CL_INVALID_SEMAPHORE_KHR' value='-7'/></enums><commands>" +
                         command("clNewACME", "") + command("clFlush", queue + queue) +
                         command("clFinish", "<param><type>cl_uint</type> <name>q</name></param>") +
                         "</commands></registry>");
  EXPECT_EQ(shell("compare_api same.xml").exit_code, 0);
  const auto other = shell("compare_api other.xml");
  EXPECT_EQ(other.exit_code, 1);
  EXPECT_THAT(other.out,
              ::testing::AllOf(HasSubstr("clNewACME has no row"), HasSubstr("clFlush has 2 parameters"),
                               HasSubstr("clFinish's command_queue has another type"),
                               HasSubstr("CL_INVALID_SEMAPHORE_KHR is -7")));
  EXPECT_EQ(shell("compare_api missing.xml").exit_code, 2);
}

}  // namespace ocltst::api
