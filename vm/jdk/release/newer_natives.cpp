// The entry points that JDK 21 and 25 added, other than those about threads.
#include <dlfcn.h>

#include "vm/base/os/machine.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::release {

CORTADO_ENTRY jboolean JVM_IsPreviewEnabled() { return vm().options->enable_preview; }

// The minor version is in the upper half. A primitive type counts as the newest there is.
CORTADO_ENTRY jint JVM_GetClassFileVersion(JNIEnv*, jclass mirror) {
  constexpr int version_before_release_1 = 44;
  return enter_vm([&] {
    const Klass* klass = resolve_klass(mirror);
    if (klass->is_primitive()) return version_before_release_1 + vm().options->release;
    return static_cast<jint>(uint32_t{klass->minor_version} << 16 | klass->major_version);
  });
}

CORTADO_ENTRY jboolean JVM_IsFinalizationEnabled() { return JNI_TRUE; }
// A notice for HotSpot's statistics on finalizers, which cortado does not keep.
CORTADO_ENTRY void JVM_ReportFinalizationComplete() {}

// Linker.nativeLinker then throws UnsupportedOperationException. Memory segments need no linker.
CORTADO_ENTRY jboolean JVM_IsForeignLinkerSupported() { return JNI_FALSE; }

CORTADO_ENTRY jboolean JVM_IsContainerized() { return machine::is_limited_by_container(); }

// Whether the JDK's libraries are part of the executable.
CORTADO_ENTRY jboolean JVM_IsStaticallyLinked() { return JNI_FALSE; }

// For libjimage, when jlink has compressed the classes.
CORTADO_ENTRY void* JVM_LoadZipLibrary() {
  return dlopen((vm().options->java_home + "/lib/libzip.so").c_str(), RTLD_LAZY);
}

// One bit for each way of using or writing an archive. See natives/class_data_sharing.cpp.
CORTADO_ENTRY jint JVM_GetCDSConfigStatus() { return 0; }
// Only a class that an archive holds in its initialized state needs one.
CORTADO_ENTRY jboolean JVM_NeedsClassInitBarrierForCDS() { return JNI_FALSE; }

}  // namespace cortado::release
