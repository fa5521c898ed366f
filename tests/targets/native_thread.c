// A thread that Python did not start, and that works in C for a while before it calls back.
#include <pthread.h>
#include <unistd.h>

static void* run(void* callback) {
  for (int i = 0; i < 300; ++i) usleep(1000);
  ((void (*)(void*))callback)(NULL);
  return NULL;
}

void call_late(void* callback) {
  pthread_t thread;
  pthread_create(&thread, NULL, run, callback);
  pthread_join(thread, NULL);
}
