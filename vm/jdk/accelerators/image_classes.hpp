// A short way to load the JDK's classes that do not belong to the boot loader, such as javac's.
//
// Their loaders are written in Java. For each class they search the image, and make a buffer and a
// CodeSource, and the VM then checks the bytes as it would a program's. But a loader always begins
// by asking the VM whether it has the class already, and holds the lock for that name meanwhile. So
// the VM can define the class there and then. HotSpot does the same for those in its CDS archive.
//
// The first class of each package still goes the long way, on which the library sets up the package
// and its protection domain. The later ones share those.
#pragma once

#include <string_view>

namespace cortado {

class LoaderData;
struct Klass;

// Call it for each class that a loader has defined by itself.
void note_defined_by_loader(const Klass* klass);

// Null if the class has to go the long way. The caller is in the VM. May collect, and throw.
Klass* define_from_image(LoaderData* loader, std::string_view name);

}  // namespace cortado
