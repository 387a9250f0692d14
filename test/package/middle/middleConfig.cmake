# SPDX-License-Identifier: MPL-2.0

include(CMakeFindDependencyMacro)
find_dependency(alpaka)
include("${CMAKE_CURRENT_LIST_DIR}/middleTargets.cmake")
