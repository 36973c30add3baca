// A module as version 1 of the interface built it, which every later runner must load. It uses each member
// of each struct. Never change this folder.
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "module_v1.h"

enum { kFacts, kVerdicts };

static void* open_module(const ocltst_listing* listing) {
  const char* refusal = listing->param(listing, "refuse");
  if (refusal) listing->refuse(listing, refusal);
  if (listing->size < sizeof(*listing) || listing->source_path) listing->refuse(listing, "a bad listing");

  const ocltst_axis letters = {sizeof(letters), "letter", (const char*[]){"a", "b"}, 2};
  const ocltst_axis digits = {sizeof(digits), "digit", (const char*[]){"", "1"}, 2};
  const ocltst_axis verdicts = {sizeof(verdicts), "verdict", (const char*[]){"pass", "fail", "skip", "warn"},
                                4};
  const ocltst_axis last = {sizeof(last), "letter", (const char*[]){"z"}, 1};
  const ocltst_block product = {sizeof(product), (const ocltst_axis*[]){&letters, &digits}, 2};
  const ocltst_block appended = {sizeof(appended), (const ocltst_axis*[]){&last}, 1};
  const ocltst_block each_verdict = {sizeof(each_verdict), (const ocltst_axis*[]){&verdicts}, 1};

  listing->add_test(
      listing, &(ocltst_test_info){sizeof(ocltst_test_info), "Facts", (const char*[]){"old"}, 1,
                                   OCLTST_TEST_ALONE, 100, (const ocltst_block*[]){&product, &appended}, 2});
  listing->add_test(listing, &(ocltst_test_info){sizeof(ocltst_test_info), "Verdicts", NULL, 0, 0, 0,
                                                 (const ocltst_block*[]){&each_verdict}, 1});
  return strdup("module");
}

static void* open_test(void* module, const ocltst_host* host) {
  host->step(host, module);
  return strdup("instance");
}

static void report_facts(const char* module, const ocltst_host* host, const char* instance) {
  cl_platform_id platform = NULL;
  clGetDeviceInfo(host->device, CL_DEVICE_PLATFORM, sizeof(platform), &platform, NULL);
  const char* kept = host->borrow(host, "key");

  char line[200];
  snprintf(line, sizeof(line), "%s %s %s number=%u block=%u position=%u seed=%u gl=%u kept=%s", module,
           instance, host->id, host->number, host->block, host->positions[0], (unsigned)host->seed, host->gl,
           kept ? kept : "nothing");
  host->log(host, line, strlen(line));
  host->attach(host, "note.txt", "attached", 8);
  host->measure(host, &(ocltst_measurement){sizeof(ocltst_measurement), "speed", "m/s", 2.5, 0.25,
                                            OCLTST_BETTER_HIGHER});

  char* object = strdup("object");
  if (!host->keep(host, "key", object, free)) free(object);
  host->report(host, host->size >= sizeof(*host) && platform == host->platform ? OCLTST_PASS : OCLTST_FAIL,
               "", 0);
}

static void run_test(void* module, const ocltst_host* host, void* instance) {
  if (host->test == kFacts) {
    report_facts(module, host, instance);
    return;
  }
  const uint32_t verdict =
      (uint32_t[]){OCLTST_PASS, OCLTST_FAIL, OCLTST_SKIP, OCLTST_WARN}[host->positions[0]];
  host->report(host, verdict, "because", verdict == OCLTST_PASS ? 0 : 7);
  if (verdict == OCLTST_WARN) host->report(host, OCLTST_PASS, "", 0);
}

static void close_test(void* module, const ocltst_host* host, void* instance) {
  (void)module;
  host->log(host, "closed", 6);
  free(instance);
}

const ocltst_module ocltst_module_entry = {
    sizeof(ocltst_module), OCLTST_MODULE_VERSION, open_module, free, open_test, run_test, close_test};
