// The class server: `cortado-lab view` for many, with an editor and a form around it.
//
//   request --> routes.cpp: whose link? which route? --> student_routes.cpp, instructor_routes.cpp
//                                                            |
//          People   Course   Checks: in the Database    <----+----> Desks: the VMs that are running
//
// Invariant: a handler learns who is asking from the link alone. Only the instructor's routes take
// a person's ID as a parameter.
#pragma once

#include "services/lab/server/checks.hpp"
#include "services/lab/server/desks.hpp"
#include "services/lab/viewer/http.hpp"

namespace cortado::server {

using viewer::Reply;
using viewer::Request;

struct School {
  Database& database;
  People& people;
  Course& course;
  Checks& checks;
  Desks& desks;
  std::string address;  // with its last slash
};

// `request.path` is below the school's address.
Reply route(School& school, const Request& request);

// One request, by somebody who may make it.
struct Visit : School {
  const Person& person;
  const Request& request;
  std::string task_id;  // for a route that has one
  std::string rest;     // of the path, for a route that ends with a star

  Json task() const;
  Json body() const;
};

Reply json_reply(const Json& value);
// The browser saves it as a file.
Reply download_reply(const std::string& file_name, const std::string& type, std::string content);

Reply show_page(const Visit& visit);
Reply show_page_file(const Visit& visit);

Reply show_home(const Visit& visit);
Reply show_task(const Visit& visit);
Reply show_work(const Visit& visit);
Reply save_work(const Visit& visit);
Reply run_program(const Visit& visit);
Reply start_viewer(const Visit& visit);
Reply use_viewer(const Visit& visit);
Reply hand_in(const Visit& visit);
Reply show_standing(const Visit& visit);
Reply reveal(const Visit& visit);
Reply download_folder(const Visit& visit);

Reply show_class(const Visit& visit);
Reply add_task(const Visit& visit);
Reply replace_link(const Visit& visit);
Reply change_terms(const Visit& visit);
Reply extend_deadline(const Visit& visit);
Reply show_results(const Visit& visit);
Reply award_points(const Visit& visit);
Reply download_marks(const Visit& visit);
Reply share_run(const Visit& visit);

}  // namespace cortado::server
