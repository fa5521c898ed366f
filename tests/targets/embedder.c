// Usage: embedder LIBRARY ARGUMENTS...
// Waits a moment, loads a libpython, deletes its file, and runs it.
#include <dlfcn.h>
#include <unistd.h>

int main(int count, char** arguments) {
  usleep(50000);
  void* library = dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL);
  if (library == NULL || unlink(arguments[1]) != 0) return 1;
  int (*python_main)(int, char**) = (int (*)(int, char**))dlsym(library, "Py_BytesMain");
  return python_main(count - 1, arguments + 1);
}
