// The row that names the columns of a CSV file of items, wherever a spreadsheet has put it.

#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/findings.h"
#include "formats/items/mistyped_value.h"
#include "formats/text/node.h"

namespace dynaloop::formats {

struct CsvColumn {
  std::string name;  // Empty if the header has no text for it.
  std::string type;  // Such as "N"; empty if none is given.
};

struct CsvHeader {
  // Whether it has a column for each attribute of the table's key, in any letter case.
  bool Fits(const TableDefinition& table) const;
  // Gives each column its type, and the attributes of keys their spelling. Throws FileError.
  void Conform(const TableDefinition& table, std::vector<std::string>& warnings);

  char delimiter = ',';
  bool is_spaced = false;  // It was typed as "id, name", and so are the rows.
  size_t rows_above = 0;
  bool has_title = false;  // One of those rows has text.
  Position at;
  std::vector<CsvColumn> columns;
};

// The first rows of `file`, under each delimiter: the highest first, and of those the widest.
// Throws FileError if there is none.
std::vector<CsvHeader> PossibleCsvHeaders(const char* file);

}  // namespace dynaloop::formats
