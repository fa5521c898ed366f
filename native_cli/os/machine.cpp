#include "os/machine.h"

#include <sys/syscall.h>

namespace truestack {

CallKind kind_of_system_call(int64_t number) {
  // clang-format off
  switch (number) {
    case SYS_futex:
      return CallKind::kFutex;
    case SYS_nanosleep: case SYS_clock_nanosleep:
      return CallKind::kSleep;
    case SYS_pselect6:
      return CallKind::kSelect;
    case SYS_ppoll:
      return CallKind::kPoll;
    case SYS_epoll_pwait:
#ifdef SYS_epoll_pwait2
    case SYS_epoll_pwait2:
#endif
      return CallKind::kEpoll;
    case SYS_accept: case SYS_accept4: case SYS_connect: case SYS_recvfrom: case SYS_recvmsg:
    case SYS_recvmmsg: case SYS_sendto: case SYS_sendmsg: case SYS_sendmmsg:
      return CallKind::kSocket;
    case SYS_read: case SYS_readv: case SYS_write: case SYS_writev: case SYS_sendfile: case SYS_splice:
    case SYS_close:
      return CallKind::kDescriptor;
    case SYS_pread64: case SYS_preadv: case SYS_preadv2: case SYS_pwrite64: case SYS_pwritev:
    case SYS_pwritev2: case SYS_openat: case SYS_fsync: case SYS_fdatasync: case SYS_sync: case SYS_syncfs:
    case SYS_msync: case SYS_flock: case SYS_fcntl: case SYS_getdents64: case SYS_newfstatat: case SYS_fstat:
    case SYS_statx: case SYS_ftruncate: case SYS_fallocate: case SYS_copy_file_range: case SYS_unlinkat:
    case SYS_renameat: case SYS_renameat2: case SYS_mkdirat: case SYS_readlinkat: case SYS_faccessat:
      return CallKind::kFile;
    case SYS_wait4: case SYS_waitid: case SYS_clone:
      return CallKind::kChild;
    case SYS_restart_syscall:
      return CallKind::kRestart;
#if defined(__x86_64__)  // older calls, which later CPUs never had
    case SYS_select:
      return CallKind::kSelect;
    case SYS_poll:
      return CallKind::kPoll;
    case SYS_epoll_wait:
      return CallKind::kEpoll;
    case SYS_open: case SYS_stat: case SYS_lstat: case SYS_unlink: case SYS_rename: case SYS_mkdir:
    case SYS_rmdir: case SYS_readlink: case SYS_access:
      return CallKind::kFile;
    case SYS_vfork:
      return CallKind::kChild;
#endif
    default:
      return CallKind::kOther;
  }
  // clang-format on
}

}  // namespace truestack
