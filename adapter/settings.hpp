// What one call of lsncheck_add_tests asked for. CMake writes the definition, from
// settings.cpp.in. It is compiled with the user's flags, so nothing here needs a recent C++.
#pragma once

namespace lsncheck {

struct AdapterSettings {
  const char* name;
  bool has_codec;
  bool has_machine;
  unsigned long long seed;
  unsigned long long cases;   ///< Zero for the gate's default.
  const char* const* corpus;  ///< Files and folders, up to a null.
  const char* findings;       ///< The folder in which traces are saved.
  const char* replay_program;
};

extern const AdapterSettings adapter_settings;

}  // namespace lsncheck
