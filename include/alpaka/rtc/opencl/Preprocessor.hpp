// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The directives. NVRTC cannot preprocess for us, and a machine with a GPU need not have another compiler.

#include <alpaka/rtc/opencl/Condition.hpp>
#include <alpaka/rtc/opencl/Integers.hpp>
#include <alpaka/rtc/opencl/Macros.hpp>
#include <alpaka/rtc/opencl/Options.hpp>
#include <alpaka/rtc/opencl/Predefined.hpp>
#include <alpaka/rtc/opencl/Scanner.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace alpaka::detail::opencl
{
    class Preprocessor
    {
    public:
        //! `#pragma unroll N` becomes `__attribute__((opencl_unroll_hint(N)))`, and FP_CONTRACT `__contract ON`.
        static Tokens run(std::string_view text, std::string_view name, Options const& options, Sources& sources)
        {
            Preprocessor self{options, sources};
            self.read(predefinedMacros(), "<built-in>");
            for(auto const& directive : options.directives)
                self.read(directive, "<options>");
            self.read(text, name);
            self.flush();
            return std::move(self.m_result);
        }

    private:
        struct Section
        {
            Location start;
            bool isActive;
            bool isDecided; //!< No later branch can be active.
            bool hasElse = false;
        };

        struct File
        {
            std::filesystem::path path;
            std::string_view shownName;
            long long lineShift = 0;
            std::vector<Section> sections;

            [[nodiscard]] bool isActive() const
            {
                return sections.empty() || sections.back().isActive;
            }
        };

        Preprocessor(Options const& options, Sources& sources)
            : m_options(options)
            , m_sources(sources)
            , m_macros(sources)
        {
        }

        void read(std::string_view text, std::string_view name)
        {
            Nesting const nesting{m_depth};
            File file{name, m_sources.keep(std::string{name}), 0, {}};
            Tokens const tokens = Scanner::tokensOf(text, {file.shownName, 1}, m_sources);
            for(auto begin = tokens.begin(); begin != tokens.end();)
            {
                auto const end
                    = std::find_if(begin + 1, tokens.end(), [](Token const& token) { return token.beginsLine; });
                Tokens line(begin, end);
                begin = end;
                for(auto& token : line)
                    token.location = {file.shownName, token.location.line + file.lineShift};
                if(line[0].text == "#")
                    runDirective(Cursor{std::move(line), m_sources}, file);
                else if(file.isActive())
                    m_waiting.insert(m_waiting.end(), line.begin(), line.end());
            }
            if(!file.sections.empty())
            {
                m_sources.current = file.sections.back().start;
                refuse({"this #if has no #endif"});
            }
        }

        //! Text waits until the macros change, so that a macro's arguments may span lines and conditions.
        void flush()
        {
            auto const location = m_sources.current;
            for(Cursor text{m_macros.expand(std::exchange(m_waiting, {})), m_sources}; !text.atEnd();)
            {
                if(!text.accept("_Pragma"))
                {
                    m_result.push_back(text.take());
                    continue;
                }
                text.expect("(");
                auto const& words = text.take();
                if(words.kind != Token::String)
                    refuse({"_Pragma takes a string"});
                text.expect(")");
                Cursor line{scan(words.text.substr(1, words.text.size() - 2)), m_sources};
                runPragma(line, m_result);
            }
            m_sources.current = location;
        }

        Tokens scan(std::string_view text)
        {
            return Scanner::tokensOf(text, m_sources.current, m_sources);
        }

        void runDirective(Cursor line, File& file)
        {
            line.expect("#");
            auto const name = line.atEnd() ? "" : line.take().text;
            if(isAmong(name, "if ifdef ifndef elif else endif"))
                return branch(name, line, file);
            if(!file.isActive() || name.empty() || name == "warning")
                return;
            if(name == "define")
            {
                flush();
                m_macros.define(line);
            }
            else if(name == "undef")
            {
                flush();
                m_macros.undefine(line.takeWord());
            }
            else if(name == "include")
                include(line.takeRest(), file);
            else if(name == "pragma" && line.accept("once"))
                m_readOnce.push_back(file.path);
            else if(name == "pragma")
                runPragma(line, m_waiting);
            else if(name == "line")
                renumber(line.takeRest(), file);
            else if(name == "error")
                refuse({"#error ", spell(line.takeRest())});
            else
                refuse({"#", name, " is not a directive"});
        }

        void branch(std::string_view name, Cursor& line, File& file)
        {
            if(name.starts_with("if"))
                file.sections.push_back({m_sources.current, false, !file.isActive()});
            else if(file.sections.empty() || (name != "endif" && file.sections.back().hasElse))
                refuse({"this #", name, " belongs to no #if"});
            if(name == "endif")
                return file.sections.pop_back();

            auto& section = file.sections.back();
            section.hasElse = name == "else";
            if(section.isDecided || section.hasElse)
                section.isActive = !section.isDecided;
            else if(name.ends_with("def"))
                section.isActive = m_macros.has(line.takeWord()) == (name == "ifdef");
            else
                section.isActive = Condition{m_macros.expand(line.takeRest(), true), m_sources}.holds();
            section.isDecided = section.isDecided || section.isActive;
        }

        //! Extensions need no enabling. What one of them lacks is refused where it is used.
        void runPragma(Cursor& line, Tokens& output)
        {
            std::string text;
            if(line.accept("OPENCL"))
                text = line.accept("FP_CONTRACT") ? concat({"__contract ", line.takeWord()}) : "";
            else if(line.accept("nounroll"))
                text = "__attribute__((opencl_unroll_hint(1)))";
            else if(line.accept("unroll"))
                text = concat({"__attribute__((opencl_unroll_hint(", spell(m_macros.expand(line.takeRest())), ")))"});
            for(auto const& token : scan(text))
                output.push_back(token);
        }

        void renumber(Tokens const& tokens, File& file)
        {
            auto const next = m_sources.current.line + 1;
            Cursor line{m_macros.expand(tokens), m_sources};
            auto const number = readInteger(line.take().text).value;
            if(number == 0 || number > 1'000'000'000)
                refuse({"#line takes a number from 1 to 1000000000"});
            file.lineShift += static_cast<long long>(number) - next;
            if(auto const name = line.peek().text; line.peek().kind == Token::String)
                file.shownName = name.substr(1, name.size() - 2);
        }

        void include(Tokens const& tokens, File const& from)
        {
            auto const written
                = spell(!tokens.empty() && tokens[0].kind == Token::Word ? m_macros.expand(tokens) : tokens);
            std::string_view name = written;
            auto folders = m_options.includeFolders;
            if(removePrefix(name, "\"") && removeSuffix(name, "\""))
                folders.insert(folders.begin(), from.path.parent_path());
            else if(!removePrefix(name, "<") || !removeSuffix(name, ">"))
                refuse({"#include takes \"file\" or <file>"});
            for(auto const& folder : folders)
            {
                std::error_code error;
                auto const path = std::filesystem::canonical(folder / name, error);
                if(!error && std::filesystem::is_regular_file(path, error))
                    return includeFile(path);
            }
            refuse({"cannot find the file ", written, "; name its folder with -I"});
        }

        void includeFile(std::filesystem::path const& path)
        {
            if(std::ranges::count(m_readOnce, path) != 0)
                return;
            std::error_code error;
            std::string text(std::min<std::uintmax_t>(std::filesystem::file_size(path, error), mostBytes + 1), '\0');
            if(!std::ifstream{path, std::ios::binary}.read(text.data(), static_cast<std::streamsize>(text.size())))
                refuse({"cannot read ", path.string()});
            read(text, path.string());
        }

        Options const& m_options;
        Sources& m_sources;
        Macros m_macros;
        Tokens m_waiting;
        Tokens m_result;
        std::vector<std::filesystem::path> m_readOnce;
        int m_depth = 0;
    };
}
