// The class library's questions about class data sharing (CDS), HotSpot's archive of parsed classes
// and ready-made objects. cortado has no such archive. Its boot image borrows only the place where
// the library looks for an archived module graph (vm/jdk/accelerators/boot_image/boot_image.hpp).
#include "vm/base/host.hpp"
#include "vm/jdk/entry.hpp"

namespace cortado {
namespace {

// For what the library calls only after it was told that there is an archive.
constexpr std::string_view no_archive = "cortado has no CDS archive";

}  // namespace

CORTADO_ENTRY jboolean JVM_IsSharingEnabled() { return JNI_FALSE; }
CORTADO_ENTRY jboolean JVM_IsCDSDumpingEnabled() { return JNI_FALSE; }
CORTADO_ENTRY jboolean JVM_IsDumpingClassList() { return JNI_FALSE; }

// Zero means "not dumping", and the library then seeds its hash sets from the clock.
CORTADO_ENTRY jlong JVM_GetRandomSeedForDumping() { return host().collection_order_seed(); }

// The class finds its static fields still null and computes them, or else the boot image sets them.
CORTADO_ENTRY void JVM_InitializeFromArchive() {}

// Restoring the boot image has defined them.
CORTADO_ENTRY void JVM_DefineArchivedModules() {}

CORTADO_ENTRY void JVM_DumpClassListToFile() { refuse_entry(no_archive); }
CORTADO_ENTRY void JVM_DumpDynamicArchive() { refuse_entry(no_archive); }
CORTADO_ENTRY void JVM_LogLambdaFormInvoker() { refuse_entry(no_archive); }
CORTADO_ENTRY void JVM_RegisterLambdaProxyClassForArchiving() { refuse_entry(no_archive); }

CORTADO_ENTRY jclass JVM_LookupLambdaProxyClassFromArchive() {
  refuse_entry(no_archive);
  return nullptr;
}

}  // namespace cortado
