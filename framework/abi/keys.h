/* Keys of `borrow` and `keep` that the host knows too. */
#ifndef OCLTST_ABI_KEYS_H
#define OCLTST_ABI_KEYS_H

/* The object is a cl_context of the sub-test's device alone, with no property but the platform and no
 * callback. It passes from module to module, and the host may have made it. */
#define OCLTST_KEY_CONTEXT "ocltst context"

#endif
