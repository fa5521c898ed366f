// Usage: wake_up PID RATE. Wakes RATE times a second on the core where PID runs, and does nothing there.
#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>

enum { kCoreField = 39, kWakesBetweenLooks = 100 };

static int follow(const char* pid) {
  char text[1024];
  snprintf(text, sizeof text, "/proc/%s/stat", pid);
  FILE* file = fopen(text, "r");
  if (!file) return 0;
  const char* field = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
  fclose(file);
  for (int number = 2; field && number < kCoreField; ++number) field = strchr(field + 1, ' ');
  if (!field) return 0;
  cpu_set_t core;
  CPU_ZERO(&core);
  CPU_SET(atoi(field), &core);
  return sched_setaffinity(0, sizeof core, &core) == 0;
}

int main(int count, char** arguments) {
  if (count != 3 || atoi(arguments[2]) < 2) return 2;
  const struct timespec period = {0, 1000000000 / atoi(arguments[2])};
  prctl(PR_SET_TIMERSLACK, 1);
  while (follow(arguments[1])) {
    for (int wake = 0; wake < kWakesBetweenLooks; ++wake) nanosleep(&period, NULL);
  }
  return 1;
}
