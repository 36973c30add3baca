#include "image.h"

// The host picks the sampler by its place in this list.
#define DECLARE(name, coordinates, addressing, filter) \
  constant sampler_t name = CLK_NORMALIZED_COORDS_##coordinates | CLK_ADDRESS_##addressing | CLK_FILTER_##filter
DECLARE(k0, FALSE, NONE, NEAREST);
DECLARE(k1, FALSE, CLAMP, NEAREST);
DECLARE(k2, FALSE, CLAMP_TO_EDGE, LINEAR);
DECLARE(k3, TRUE, CLAMP, LINEAR);
DECLARE(k4, TRUE, REPEAT, LINEAR);
DECLARE(k5, TRUE, MIRRORED_REPEAT, NEAREST);

// All samplers of one image in a kernel must agree on whether coordinates are normalised.
#define SAMPLE_WITH_ONE_OF(name, first, second, third)                                                   \
  kernel void name(read_only image2d_t image, global const float4* places, global float4* colours,       \
                   uint count, int kind, int which) {                                                    \
    FOR_EACH(i, count) {                                                                                 \
      colours[i] = which == 0   ? read_imagef(image, first, places[i].xy)                                \
                   : which == 1 ? read_imagef(image, second, places[i].xy)                               \
                                : read_imagef(image, third, places[i].xy);                               \
    }                                                                                                    \
  }
SAMPLE_WITH_ONE_OF(sample_unnormalised, k0, k1, k2)
SAMPLE_WITH_ONE_OF(sample_normalised, k3, k4, k5)
