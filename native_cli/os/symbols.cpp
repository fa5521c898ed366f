#include "os/symbols.h"

#include <gelf.h>

#include <algorithm>
#include <memory>

#include "os/file.h"

namespace truestack {
namespace {

constexpr uint32_t kMaxElfEntries = 256;  // program headers, dynamic entries, or links of a hash chain

Address load_bias(Address image, const Elf64_Phdr& first_segment) {
  return image - (first_segment.p_vaddr - first_segment.p_offset);
}

}  // namespace

ExportedSymbols::ExportedSymbols(Snapshot& memory, Address image) : memory_(memory) {
  const auto header = memory.get<Elf64_Ehdr>(image);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64) return;
  bool loaded = false;
  Address dynamic = 0;
  for (uint32_t i = 0; i < std::min<uint32_t>(header.e_phnum, kMaxElfEntries); ++i) {
    const auto segment = memory.get<Elf64_Phdr>(image + header.e_phoff + i * sizeof(Elf64_Phdr));
    if (segment.p_type == PT_DYNAMIC) dynamic = segment.p_vaddr;
    if (segment.p_type == PT_LOAD && !std::exchange(loaded, true)) bias_ = load_bias(image, segment);
  }
  for (uint32_t i = 0; dynamic != 0 && i < kMaxElfEntries; ++i) {
    const auto entry = memory.get<Elf64_Dyn>(bias_ + dynamic + i * sizeof(Elf64_Dyn));
    if (entry.d_tag == DT_NULL) break;
    // glibc relocates these entries in place, and musl does not.
    const Address address = entry.d_un.d_ptr < image ? entry.d_un.d_ptr + bias_ : entry.d_un.d_ptr;
    if (entry.d_tag == DT_SYMTAB) symbols_ = address;
    if (entry.d_tag == DT_STRTAB) names_ = address;
    if (entry.d_tag == DT_GNU_HASH) gnu_hash_ = address;
    if (entry.d_tag == DT_HASH) classic_hash_ = address;
  }
}

Address ExportedSymbols::find(std::string_view name) const {
  if (gnu_hash_ != 0) return find_by_gnu_hash(name);
  return classic_hash_ != 0 ? find_by_classic_hash(name) : 0;
}

Address ExportedSymbols::find_by_gnu_hash(std::string_view name) const {
  const auto hash = static_cast<uint32_t>(elf_gnu_hash(std::string(name).c_str()));
  const auto [bucket_count, first_symbol, filter_words] = memory_.get<std::array<uint32_t, 3>>(gnu_hash_);
  if (bucket_count == 0) return 0;
  const Address buckets = gnu_hash_ + 16 + Address{filter_words} * 8;
  const Address hashes = buckets + Address{bucket_count} * 4;
  auto symbol = memory_.get<uint32_t>(buckets + Address{hash % bucket_count} * 4);
  for (uint32_t step = 0; symbol >= first_symbol && step < kMaxElfEntries; ++step, ++symbol) {
    if (const Address address = address_if_named(symbol, name)) return address;
    const bool ends_chain = memory_.get<uint32_t>(hashes + Address{symbol - first_symbol} * 4) & 1;
    if (ends_chain) break;
  }
  return 0;
}

Address ExportedSymbols::find_by_classic_hash(std::string_view name) const {
  const Address bucket_count = memory_.get<uint32_t>(classic_hash_);
  if (bucket_count == 0) return 0;
  const Address buckets = classic_hash_ + 8;
  auto symbol = memory_.get<uint32_t>(buckets + elf_hash(std::string(name).c_str()) % bucket_count * 4);
  for (uint32_t step = 0; symbol != STN_UNDEF && step < kMaxElfEntries; ++step) {
    if (const Address address = address_if_named(symbol, name)) return address;
    symbol = memory_.get<uint32_t>(buckets + (bucket_count + symbol) * 4);
  }
  return 0;
}

Address ExportedSymbols::address_if_named(uint32_t symbol, std::string_view name) const {
  const auto entry = memory_.get<Elf64_Sym>(symbols_ + symbol * sizeof(Elf64_Sym));
  std::string found(name.size() + 1, '\0');
  if (entry.st_shndx == SHN_UNDEF || !memory_.read(names_ + entry.st_name, found.data(), found.size()))
    return 0;
  return found.starts_with(name) && found.back() == '\0' ? bias_ + entry.st_value : 0;
}

std::unordered_map<std::string, Address> read_python_symbols(const std::string& path, Address image) {
  std::unordered_map<std::string, Address> found;
  elf_version(EV_CURRENT);
  const File file = File::open_to_read(path);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.descriptor(), ELF_C_READ, nullptr), elf_end);
  size_t section_names = 0;
  if (!elf || gelf_getclass(elf.get()) != ELFCLASS64 || elf_getshdrstrndx(elf.get(), &section_names) != 0) {
    return found;
  }
  GElf_Phdr segment{};
  for (int i = 0; segment.p_type != PT_LOAD; ++i) {
    if (gelf_getphdr(elf.get(), i, &segment) == nullptr) return found;
  }
  const Address bias = load_bias(image, segment);

  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
    GElf_Shdr header{};
    if (gelf_getshdr(section, &header) == nullptr) continue;
    if (const char* name = elf_strptr(elf.get(), section_names, header.sh_name)) {
      found.emplace(name, bias + header.sh_addr);
    }
    // Every child process is examined, and a huge table would stall sampling and swell our memory.
    constexpr size_t kMaxTableSize = 2 << 20;
    if (header.sh_type != SHT_SYMTAB || header.sh_size > kMaxTableSize) continue;
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym symbol{};
    for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
      const char* text = elf_strptr(elf.get(), header.sh_link, symbol.st_name);
      const std::string_view name = text != nullptr ? text : "";
      if (symbol.st_shndx != SHN_UNDEF && (name.starts_with("Py") || name.starts_with("_Py"))) {
        found.emplace(name, bias + symbol.st_value);
      }
    }
  }
  return found;
}

}  // namespace truestack
