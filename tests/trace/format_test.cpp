// The writer and the reader, without a driver.
#include <random>

#include <ocltst/support/sandbox.hpp>
#include <ocltst/trace/reader/reader.hpp>
#include <ocltst/trace/reader/spelling.hpp>
#include <ocltst/trace/writer/recorded_call.hpp>

namespace ocltst::trace {
namespace {

class Format : public testing::Sandbox {
 protected:
  std::shared_ptr<File> file = std::make_shared<File>(folder, "calls", "test", Clock(),
                                                      [](const std::string& why) { ADD_FAILURE() << why; });
  Stream stream{file, 0, {}};

  CallId record(const char* function, std::initializer_list<api::Word> arguments, api::Word result = 0) {
    api::Call call{*api::find_function(function), nullptr, {}, result};
    std::ranges::copy(arguments, call.arguments.begin());
    RecordedCall recorded(stream, call);
    recorded.leave();
    return recorded.id();
  }

  static api::Word word(const void* address) { return reinterpret_cast<api::Word>(address); }

  // The calls that returned.
  static std::vector<std::string> lines_of(Reader& reader) {
    std::vector<std::string> lines;
    while (const auto event = reader.next()) {
      const auto* left = std::get_if<Left>(&*event);
      if (!left) continue;
      Spelling().inputs(lines.emplace_back(), *left->call);
      Spelling().outcome(lines.back(), *left->call);
    }
    return lines;
  }
};

TEST_F(Format, SpellsOutStructsListsAndTargets) {
  const uint32_t format[] = {0x10B5, 0x10DE};
  const uint64_t image[9] = {0x10F1, 4, 2, 99};
  const uint64_t counts[] = {0x1087, 3, 1, 0, 0};
  record("clCreateImage", {8, 4, word(format), word(image)}, 16);
  record("clCreateSubDevices", {24, word(counts)});
  record("clCreateFromGLTexture", {8, 1, 0x0DE1, static_cast<api::Word>(-1), 7}, 16);
  Reader reader(file->path());
  EXPECT_THAT(
      lines_of(reader),
      testing::ElementsAre(
          testing::HasSubstr("{image_channel_order=CL_RGBA, image_channel_data_type=CL_FLOAT}, image_desc={"
                             "image_type=CL_MEM_OBJECT_IMAGE2D, image_width=4, image_height=2, image_row"),
          testing::HasSubstr("properties={CL_DEVICE_PARTITION_BY_COUNTS=[3, 1]}"),
          testing::HasSubstr("target=GL_TEXTURE_2D, miplevel=-1, texture=7) = image#2")));
}

TEST_F(Format, StoresAnAttachmentOnceAndGivesItBack) {
  std::string bytes(2 * piece_size + 5, '\0');
  std::ranges::generate(bytes, std::minstd_rand(1));
  const CallId call = record("clFinish", {8});
  Stream later(file, 1, {});
  later.write_attachment(call, result_position, 7, bytes);
  later.write_attachment(call, result_position, 7, bytes);
  EXPECT_LT(std::filesystem::file_size(file->path()), bytes.size() + 8192);

  Reader reader(file->path());
  std::string read_back;
  while (const auto event = reader.next()) {
    const auto* attachment = std::get_if<Attachment>(&*event);
    if (!attachment) continue;
    EXPECT_EQ(std::tie(attachment->call, attachment->role), std::tuple(call, 7U));
    reader.file().read(attachment->data.blob.value(), [&](std::string_view piece) { read_back += piece; });
  }
  EXPECT_TRUE(read_back == bytes + bytes);
}

TEST_F(Format, ACallbackIsNotPutDownToACallThatWasRefused) {
  constexpr api::Word address = 4096;
  record("clSetMemObjectDestructorCallback", {8, address}, static_cast<api::Word>(-6));
  record("clSetMemObjectDestructorCallback", {8, address});
  api::Function row = api::parse_row("mem_callback(mem memobj, user_data user_data) -> void");
  row.id = api::functions().size();
  api::Call callback{row, reinterpret_cast<void*>(address), {8}};
  RecordedCall(stream, callback, RecordedCall::Kind::callback).leave();
  Reader reader(file->path());
  EXPECT_THAT(lines_of(reader).back(), testing::HasSubstr("from call 2"));
}

TEST_F(Format, LoadsNoMoreThan64MibOfOneArgument) {
  const std::string source(piece_size, ' ');
  const std::vector<const char*> sources(65, source.c_str());
  record("clCreateProgramWithSource", {8, sources.size(), word(sources.data())}, 16);
  Reader reader(file->path());
  EXPECT_THAT(lines_of(reader), testing::ElementsAre(testing::HasSubstr("\"..., <1048576 bytes, hash ")));
}

// Whichever byte is changed, or wherever the file is cut, a reader gives no wrong call, and loses none
// without saying so.
TEST_F(Format, NoDamageGoesUnnoticed) {
  const std::string options(200, 'x');
  for (api::Word queue = 1; queue <= 5; ++queue) record("clFlush", {queue});
  record("clBuildProgram", {8, 0, 0, word(options.c_str())});
  const std::string whole = read("calls.trace");
  Reader original(file->path());
  const auto expected = lines_of(original);
  ASSERT_EQ(expected.size(), 6U);

  size_t partly_read = 0;
  const auto check = [&](const std::string& bytes) {
    std::filesystem::remove(folder / "bad.trace");  // Overwriting makes ext4 wait for the disk.
    write("bad.trace", bytes);
    std::optional<Reader> reader;
    try {
      reader.emplace(folder / "bad.trace");
    } catch (const std::runtime_error& refusal) {
      EXPECT_THAT(refusal.what(), testing::HasSubstr("bad.trace "));
      return;
    }
    auto lines = lines_of(*reader);
    EXPECT_TRUE(lines == expected || reader->file().problem());
    if (!lines.empty() && lines.back().find("options=<200 bytes") != std::string::npos) lines.pop_back();
    EXPECT_TRUE(lines.size() <= expected.size() && std::equal(lines.begin(), lines.end(), expected.begin()));
    partly_read += !lines.empty() && lines != expected ? 1 : 0;
  };
  for (size_t at = 0; at < whole.size(); ++at) {
    if (at > 512 && at + 128 < whole.size()) continue;  // The unused part of the chunk.
    SCOPED_TRACE(at);
    check(whole.substr(0, at));
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    check(changed);
  }
  EXPECT_GT(partly_read, 100U);
}

}  // namespace
}  // namespace ocltst::trace
