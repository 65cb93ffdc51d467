/* psdump --summary: a row for each use, dearest first. */
#pragma once

#include "psdump/psdump.h"

void psdump_summarize(cli *c, const psdump_settings *settings);
