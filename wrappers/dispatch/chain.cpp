#include "chain.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <ocltst/api/layer.hpp>
#include <ocltst/api/names.hpp>
#include <ocltst/base/text.hpp>

#include "event_lender.hpp"
#include "wrapper_files.hpp"

namespace ocltst::dispatch {
namespace {

template <typename Function>
Function* exported(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

void require_layer(void* library) {
  const auto get_info = exported<decltype(clGetLayerInfo)>(library, "clGetLayerInfo");
  if (!get_info || (!dlsym(library, "clInitLayer") && !dlsym(library, "clInitLayerWithProperties"))) {
    throw std::runtime_error(
        "not a layer: it must export clGetLayerInfo, and clInitLayerWithProperties or clInitLayer");
  }
  cl_layer_api_version version = 0;
  if (get_info(CL_LAYER_API_VERSION, sizeof version, &version, nullptr) != CL_SUCCESS ||
      version != CL_LAYER_API_VERSION_100) {
    throw std::runtime_error("its layer interface has version " + std::to_string(version) + ", not 100");
  }
}

// The layer's table, with those of `next` in its empty slots.
api::DispatchTable init_layer(void* library, const api::DispatchTable& next, Chain::Deinit*& deinit) {
  cl_uint count = 0;
  const cl_icd_dispatch* layer = nullptr;
  // One that is started the older way ends itself, as by atexit.
  const auto init = exported<decltype(clInitLayerWithProperties)>(library, "clInitLayerWithProperties");
  const cl_int status =
      init ? init(api::slot_count, &next, &count, &layer, nullptr)
           : exported<decltype(clInitLayer)>(library, "clInitLayer")(api::slot_count, &next, &count, &layer);
  if (status != CL_SUCCESS) throw std::runtime_error("clInitLayer failed with " + api::error_name(status));
  if (init) deinit = exported<Chain::Deinit>(library, "clDeinitLayer");
  if (!layer) throw std::runtime_error("clInitLayer gave no table");
  api::DispatchTable table = next;
  for (size_t slot = 0; slot < std::min(count, api::slot_count); ++slot) {
    if (void* function = api::slots(*layer)[slot]) api::slots(table)[slot] = function;
  }
  return table;
}

}  // namespace

Chain::Chain(const api::DispatchTable& loader, api::NoteSink notes)
    : notes_(std::move(notes)), loader_(loader) {}

void Chain::prepend(std::string_view typed) {
  const size_t colon = typed.find(':');
  const std::string name(base::trimmed(typed.substr(0, colon)));
  try {
    const auto file = find_wrapper(name);
    void* library = open_wrapper(file);
    require_layer(library);
    Link& link = links_.emplace_front();
    link.name = wrapper_name(file);
    link.typed = typed;
    if (colon != std::string_view::npos) link.settings_text = base::trimmed(typed.substr(colon + 1));
    configure(link, library);
    const bool watches = (link.wrapper.flags & OCLTST_WRAPPER_PART_OF_DRIVER) == 0;
    link.table =
        init_layer(library, watches && !is_watched() ? lend_events_above(*entry_) : *entry_, link.deinit);
    if (!watches && !is_watched()) own_calls_ = &link.table;
    entry_ = &link.table;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("wrapper '" + name + "': " + error.what());
  }
}

void Chain::prepend_as_loader(const std::string& library) try {
  void* layer = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!layer) throw std::runtime_error(dlerror());
  require_layer(layer);
  Link& link = links_.emplace_front();
  link.table = init_layer(layer, *entry_, link.deinit);
  entry_ = own_calls_ = &link.table;
} catch (const std::runtime_error& error) {
  throw std::runtime_error("OPENCL_LAYERS: " + library + ": " + error.what());
}

void Chain::configure(Link& link, void* library) const {
  const auto describe = exported<decltype(ocltst_wrapper_v1)>(library, "ocltst_wrapper_v1");
  if (!describe) {
    if (!link.settings_text.empty()) throw std::runtime_error("a plain layer takes no settings");
    return;
  }
  link.chain = this;
  const auto plain_note = [](const ocltst_wrapper_host* host, uint32_t kind, const char* text,
                             size_t length) { forward_note(host, kind, text, length, "", ""); };
  static_cast<ocltst_wrapper_host&>(link) = {sizeof(ocltst_wrapper_host),
                                             link.settings_text.c_str(),
                                             own_calls_,
                                             plain_note,
                                             forward_note,
                                             want_event};
  const ocltst_wrapper* wrapper = describe(&link);
  if (!wrapper) throw std::runtime_error("ocltst_wrapper_v1 returned null");
  std::memcpy(&link.wrapper, wrapper, std::min(wrapper->size, sizeof link.wrapper));
  if (link.wrapper.error) throw std::runtime_error(link.wrapper.error);
}

void Chain::forward_note(const ocltst_wrapper_host* host, uint32_t kind, const char* text, size_t length,
                         const char* code, const char* data) {
  const auto& link = static_cast<const Link&>(*host);
  const auto known_kind = kind <= OCLTST_NOTE_FILE ? static_cast<api::NoteKind>(kind) : api::NoteKind::record;
  if (link.chain->notes_)
    link.chain->notes_(
        {known_kind, link.name, std::string(std::string_view(text, length)), code, data, link.typed});
}

// A wrapper begins after those that it calls, and ends before them.
void Chain::begin_subtest(const char* id, const char* folder) const {
  std::for_each(links_.rbegin(), links_.rend(), [&](const Link& link) {
    if (link.wrapper.begin_subtest) link.wrapper.begin_subtest(id, folder);
  });
}

void Chain::step(const char* name) const {
  for (const Link& link : links_) {
    if (link.wrapper.step) link.wrapper.step(name);
  }
}

void Chain::failure(const ocltst_expectation* expectation) const {
  for (const Link& link : links_) {
    if (link.wrapper.failure) link.wrapper.failure(expectation);
  }
}

void Chain::gl_call(const ocltst_gl_call* call) const {
  for (const Link& link : links_) {
    if (link.wrapper.gl_call) link.wrapper.gl_call(call);
  }
}

void Chain::end_subtest() const {
  for (const Link& link : links_) {
    if (link.wrapper.end_subtest) link.wrapper.end_subtest();
  }
}

void Chain::deinit_layers() const {
  for (const Link& link : links_) {
    if (link.deinit) link.deinit();
  }
}

bool Chain::Link::judges() const {
  return wrapper.size != 0 &&
         (wrapper.flags & (OCLTST_WRAPPER_PART_OF_DRIVER | OCLTST_WRAPPER_NO_FINDINGS)) == 0;
}

bool Chain::Link::judges_at_end() const {
  return judges() && wrapper.end_subtest && (wrapper.flags & OCLTST_WRAPPER_NO_FINDINGS_AT_END) == 0;
}

bool Chain::judges() const { return std::ranges::any_of(links_, &Link::judges); }
bool Chain::judges_at_end() const { return std::ranges::any_of(links_, &Link::judges_at_end); }

void Chain::begin_child(const char* id, const char* folder) const {
  std::for_each(links_.rbegin(), links_.rend(), [&](const Link& link) {
    if (link.judges_at_end() && link.wrapper.begin_subtest) link.wrapper.begin_subtest(id, folder);
  });
}

void Chain::end_child() const {
  for (const Link& link : links_) {
    if (link.judges_at_end()) link.wrapper.end_subtest();
  }
}

}  // namespace ocltst::dispatch
