#include "recorder/platform/linux/redirect.h"

#include <algorithm>
#include <span>

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace reprise::probe {
namespace {

using Replacements = std::map<std::string_view, void*>;

// NOLINTBEGIN(performance-no-int-to-ptr): ELF gives addresses as numbers.
class ElfImage {
public:
    explicit ElfImage(const dl_phdr_info& info)
        : base_(info.dlpi_addr), segments_(info.dlpi_phdr, info.dlpi_phnum) {
        for (const auto& segment : segments_)
            for (auto* entry = reinterpret_cast<const ElfW(Dyn)*>(base_ + segment.p_vaddr);
                 segment.p_type == PT_DYNAMIC && entry->d_tag != DT_NULL; ++entry)
                dynamic_[entry->d_tag] = entry->d_un.d_ptr;
    }

    bool holds(ElfW(Addr) address, ElfW(Word) kind) const {
        for (const auto& segment : segments_)
            if (segment.p_type == kind && address - (base_ + segment.p_vaddr) < segment.p_memsz)
                return true;
        return false;
    }

    void redirect(ElfW(Sxword) table, ElfW(Sxword) size, const Replacements& replacements) {
        if (!dynamic_.contains(table) || !dynamic_.contains(DT_SYMTAB))
            return;
        const auto* symbols = at<ElfW(Sym)>(DT_SYMTAB);
        const auto* names = at<char>(DT_STRTAB);
        for (const auto& relocation : std::span(at<ElfW(Rela)>(table), dynamic_[size] / sizeof(ElfW(Rela)))) {
            const auto index = ELF64_R_SYM(relocation.r_info);
            if (index == 0 || symbols[index].st_shndx != SHN_UNDEF || relocation.r_addend != 0)
                continue;
            if (const auto found = replacements.find(names + symbols[index].st_name);
                found != replacements.end())
                write(base_ + relocation.r_offset, found->second);
        }
    }

private:
    /// Some loaders have added the base already.
    template <class Item>
    const Item* at(ElfW(Sxword) tag) {
        return reinterpret_cast<const Item*>(dynamic_[tag] < base_ ? base_ + dynamic_[tag] : dynamic_[tag]);
    }

    void write(ElfW(Addr) slot, void* function) const {
        const auto size = static_cast<ElfW(Addr)>(getpagesize());
        const ElfW(Addr) page = slot & ~(size - 1);
        // The loader makes read-only only the pages that end inside the RELRO segment.
        const bool sealed = holds(page + size - 1, PT_GNU_RELRO);
        if (*reinterpret_cast<void**>(slot) == function ||
            mprotect(reinterpret_cast<void*>(page), size, PROT_READ | PROT_WRITE) != 0)
            return;
        *reinterpret_cast<void**>(slot) = function;
        if (sealed)
            mprotect(reinterpret_cast<void*>(page), size, PROT_READ);
    }

    ElfW(Addr) base_;
    std::span<const ElfW(Phdr)> segments_;
    std::map<ElfW(Sxword), ElfW(Addr)> dynamic_;
};
// NOLINTEND(performance-no-int-to-ptr)

int redirectIn(dl_phdr_info* info, std::size_t /*size*/, void* replacements) {
    ElfImage library(*info);
    const auto& all = *static_cast<const Replacements*>(replacements);
    // A replacement calls the original through its own library, which may be an adapter.
    const auto isHere = [&](const auto& each) {
        return library.holds(reinterpret_cast<ElfW(Addr)>(each.second), PT_LOAD);
    };
    if (sizeof(void*) == 8 && std::ranges::none_of(all, isHere)) {
        library.redirect(DT_JMPREL, DT_PLTRELSZ, all);
        library.redirect(DT_RELA, DT_RELASZ, all);
    }
    return 0;
}

} // namespace

void redirect(const Replacements& replacements) {
    dl_iterate_phdr(redirectIn, const_cast<Replacements*>(&replacements));
}

} // namespace reprise::probe
