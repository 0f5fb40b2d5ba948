#pragma once

// Only recorder/ui/locate.cpp uses this path.
#include "formats/steps/base/sentence.h"
