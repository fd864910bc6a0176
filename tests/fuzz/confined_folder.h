#pragma once

#include <filesystem>
#include <string_view>

#include "tests/rig/scratch_folder.h"

namespace dynaloop::fuzz {

// The temporary folder of one input. While it lives, dynaloop can open no file outside it.
class ConfinedFolder {
 public:
  ConfinedFolder();
  ConfinedFolder(const ConfinedFolder&) = delete;
  ConfinedFolder& operator=(const ConfinedFolder&) = delete;
  ~ConfinedFolder();

  const std::filesystem::path& path() const { return path_; }

  // Does nothing if `name` leads out of the folder or cannot be a file's.
  void Write(const std::filesystem::path& name, std::string_view content) const;

 private:
  const rig::ScratchFolder scratch_;
  const std::filesystem::path path_ = std::filesystem::canonical(scratch_.path());
};

}  // namespace dynaloop::fuzz
