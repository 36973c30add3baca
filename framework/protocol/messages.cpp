#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

#include <ocltst/protocol/messages.hpp>

namespace ocltst::protocol {

using nlohmann::json;

// A struct travels as a CBOR array of its members. CBOR, unlike JSON, carries any bytes in a string.
#define OCLTST_MEMBERS(Type, ...)                                                              \
  void to_json(json& wire, [[maybe_unused]] const Type& value) {                               \
    __VA_OPT__(const auto& [__VA_ARGS__] = value;)                                             \
    write_members(wire __VA_OPT__(, ) __VA_ARGS__);                                            \
  }                                                                                            \
  void from_json(const json& wire, [[maybe_unused]] Type& value) { /* NOLINT(*-parentheses) */ \
    __VA_OPT__(auto& [__VA_ARGS__] = value;)                                                   \
    read_members(wire __VA_OPT__(, ) __VA_ARGS__);                                             \
  }

namespace {

template <typename... Members>
void write_members(json& wire, const Members&... members) {
  json::array_t array;
  array.reserve(sizeof...(members));
  (array.emplace_back(members), ...);
  wire = std::move(array);
}

template <typename Member>
void read_member(const json& wire, Member& member) {
  // The library would convert a real of any size to an integer. A lone value is a range of one.
  if constexpr (!std::is_floating_point_v<Member>) {
    if (std::any_of(wire.begin(), wire.end(), std::mem_fn(&json::is_number_float)))
      throw std::runtime_error("a real is out of place");
  }
  wire.get_to(member);
}

template <typename... Members>
void read_members([[maybe_unused]] const json& wire, Members&... members) {
  [[maybe_unused]] size_t index = 0;
  (read_member(wire.at(index++), members), ...);
}

template <typename Message, size_t Index = 0>
Message read_alternative(size_t index, const json& wire) {
  if constexpr (Index < std::variant_size_v<Message>) {
    if (index == Index) return wire.get<std::variant_alternative_t<Index, Message>>();
    return read_alternative<Message, Index + 1>(index, wire);
  } else {
    throw std::runtime_error("unknown kind of message");
  }
}

}  // namespace

OCLTST_MEMBERS(ModuleFile, name, library, source)
OCLTST_MEMBERS(DeviceAddress, platform, platform_key, device_key)
OCLTST_MEMBERS(Configure, wrappers, params, driver, build_options, cold, under, outlasts_failure, threads,
               temporary_folder)
OCLTST_MEMBERS(LoadWrappers)
OCLTST_MEMBERS(ListTests, module)
OCLTST_MEMBERS(ListPlatforms)
OCLTST_MEMBERS(ListDevices, platform)
OCLTST_MEMBERS(TryDriver, library)
OCLTST_MEMBERS(RunBatch, module, test, test_name, numbers, device, gl, seed, files_folder)
OCLTST_MEMBERS(CheckDevice, device)
OCLTST_MEMBERS(Prepare, module, device)
OCLTST_MEMBERS(OutputTaken)
OCLTST_MEMBERS(Exit)
OCLTST_MEMBERS(Started, process)
OCLTST_MEMBERS(Refusal, why, lacks_device)
OCLTST_MEMBERS(Explanation, rule, cause, extension, severity, use)
OCLTST_MEMBERS(TestInfo, name, tags, timeout_seconds, alone, needs_gl, blocks, block_ends, lists_params,
               params, explanation)
OCLTST_MEMBERS(Listing, tests, known_params)
OCLTST_MEMBERS(PlatformInfo, name, vendor, version, library, build_id, key)
OCLTST_MEMBERS(Platforms, loader, platforms, is_of_ocl_icd)
OCLTST_MEMBERS(DeviceInfo, name, type, version, driver_version, key, extensions)
OCLTST_MEMBERS(Devices, devices, driver_parts)
OCLTST_MEMBERS(DriverReport, problem)
OCLTST_MEMBERS(Ready)
OCLTST_MEMBERS(Remark, kind, text, wrapper, code, data, source, explanation)
OCLTST_MEMBERS(Measured, name, unit, amount, spread, better)
OCLTST_MEMBERS(Finished, skipped, skip_reason, seconds, has_output, is_tidy)

// The first byte says which alternative follows.
template <typename Message>
std::string encode(const Message& message) {
  std::string bytes(1, static_cast<char>(message.index()));
  json::to_cbor(std::visit([](const auto& body) { return json(body); }, message), bytes);
  return bytes;
}

template <typename Message>
Message decode(std::string_view bytes) try {
  const auto index = static_cast<uint8_t>(bytes.at(0));
  return read_alternative<Message>(index, json::from_cbor(bytes.substr(1)));
} catch (const std::exception& cause) {
  throw std::runtime_error(std::string("a damaged message: ") + cause.what());
}

template std::string encode(const Request&);
template std::string encode(const Event&);
template Request decode(std::string_view);
template Event decode(std::string_view);

}  // namespace ocltst::protocol
